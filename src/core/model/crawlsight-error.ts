/**
 * An expected failure that the caller can correct, such as an invalid option. `message` is suitable for display to the
 * user.
 */
export class CrawlsightError extends Error {
  override readonly name = 'CrawlsightError';
}
