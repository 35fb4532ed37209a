/** Returns the class of `status`, which is its first digit, or null if there was no response. */
const getStatusClass = (status: number | null): number | null => (status === null ? null : Math.floor(status / 100));

export const isSuccess = (status: number | null): boolean => getStatusClass(status) === 2;

export const isRedirect = (status: number | null): boolean => getStatusClass(status) === 3;

/** Returns true for 4xx and above. */
export const isErrorStatus = (status: number | null): boolean => (getStatusClass(status) ?? 0) >= 4;

/** Returns true for 5xx and above. */
export const isServerError = (status: number | null): boolean => (getStatusClass(status) ?? 0) >= 5;

export const isNotFound = (status: number | null): boolean => status === 404 || status === 410;

export const isPermanentRedirect = (status: number | null): boolean => status === 301 || status === 308;

/** Returns true if `status` indicates rate limiting (429) or overload (503). */
export const isThrottlingStatus = (status: number | null): boolean => status === 429 || status === 503;

/** Returns true if `status` is 5xx or 429. Such a response gives no information about the requested resource. */
export const isUnavailableStatus = (status: number): boolean => isServerError(status) || status === 429;

export const MAX_REDIRECTS = 10;

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** Returns true if a browser treats `status` as a redirect (Fetch, section 2.2.3). */
export const isFollowableRedirect = (status: number): boolean => REDIRECT_STATUSES.has(status);
