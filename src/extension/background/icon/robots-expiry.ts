import { isUnavailableStatus } from '../../../core/http/status-codes.ts';
import type { RobotsRecord } from '../../../core/model/robots-record.ts';

/** Search engines cache robots.txt for a day. This TTL is shorter so that users see their edits promptly. */
const CACHE_TTL_MS = 10 * 60_000;
const FAILURE_CACHE_TTL_MS = 60_000;
const MAX_ORIGIN_COUNT = 100;
/** The total session storage quota is 10 MB. */
const MAX_CACHE_BYTES = 2_000_000;

export function isCacheEntryFresh(
  { status, fetchedAt }: Pick<RobotsRecord, 'status' | 'fetchedAt'>,
  now: number,
): boolean {
  const ageMs = now - fetchedAt;
  return ageMs >= 0 && ageMs < (status === null || isUnavailableStatus(status) ? FAILURE_CACHE_TTL_MS : CACHE_TTL_MS);
}

/**
 * Returns the origins whose records have expired, and the oldest ones in excess of `MAX_ORIGIN_COUNT` or
 * `MAX_CACHE_BYTES`.
 */
export function getOriginsToEvict(records: RobotsRecord[], now: number): string[] {
  let originCount = 0;
  let totalBytes = 0;
  return records
    .toSorted((a, b) => b.fetchedAt - a.fetchedAt)
    .filter(
      (record) =>
        !isCacheEntryFresh(record, now) ||
        ++originCount > MAX_ORIGIN_COUNT ||
        (totalBytes += record.body.length) > MAX_CACHE_BYTES,
    )
    .map(({ origin }) => origin);
}
