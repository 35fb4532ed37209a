import { getStopReasonFromError } from '../../crawler/jobs/crawl-session.ts';

/** Converts a storage quota error to an error with a user-facing message. Returns any other `error` unchanged. */
export const translateStorageError = (error: unknown): unknown =>
  getStopReasonFromError(error).cause === 'disk-full'
    ? new Error('There is not enough disk space to store the crawl. Free some disk space, and try again.', {
        cause: error,
      })
    : error;
