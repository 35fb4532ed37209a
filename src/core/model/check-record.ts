import type { HtmlLink } from '../parsers/html/html-record.ts';
import type { PageRecord } from './page-record.ts';
import type { RobotsRecord } from './robots-record.ts';
import type { Site } from './site.ts';
import type { SitemapRecord } from './sitemap-record.ts';

/** One record fetched by a page check. It is JSON-serializable, so that the worker can send it to the popup. */
export type CheckRecord =
  | { kind: 'robots'; record: RobotsRecord }
  | { kind: 'page'; record: PageRecord; links: HtmlLink[] }
  | { kind: 'sitemap'; record: SitemapRecord };

export function applyCheckRecord(site: Site, checkRecord: CheckRecord): void {
  if (checkRecord.kind === 'robots') site.robots.set(checkRecord.record.origin, checkRecord.record);
  else if (checkRecord.kind === 'sitemap') site.sitemaps.set(checkRecord.record.url, checkRecord.record);
  else site.addPage(checkRecord.record, site.packLinks(checkRecord.links));
}

/**
 * `verdict`: robots.txt and the page are fetched. `done`: the redirect hops, the canonical target and the sitemaps are
 * also fetched.
 */
export type CheckStage = 'verdict' | 'done';

/** The number of sitemap files that a page check reads before it prompts the user to continue. */
export const CHECK_SITEMAP_FILE_LIMIT = 10;
