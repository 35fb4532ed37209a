/** The timeout of every poll in the tests, except those that wait for a longer delay of the product. */
export const POLL_TIMEOUT_MS = 30_000;
