import { isNotFound } from '../http/status-codes.ts';
import type { SitemapNode } from './sitemap-membership.ts';

export type SitemapAvailability =
  /** Not requested yet. */
  | 'pending'
  /** The sitemap was read fully or partially. */
  | 'read'
  /** The URL is not declared anywhere, and its response shows that there is no sitemap. */
  | 'absent'
  /** robots.txt or a sitemap index declares the URL, but the response is not a sitemap. */
  | 'broken'
  /** The request was rejected, failed or was not allowed, so it is unknown whether the sitemap exists. */
  | 'unknown';

export function getSitemapAvailability({ isGuessed, record }: SitemapNode): SitemapAvailability {
  if (!record) return 'pending';
  const { contents, status, isSiteError } = record;
  if (contents?.format) return 'read';
  if (!isGuessed) return contents || isSiteError ? 'broken' : 'unknown';
  // A 403 is ambiguous: the sitemap may be protected, or missing, as on object storage.
  return contents?.isComplete || isNotFound(status) ? 'absent' : 'unknown';
}
