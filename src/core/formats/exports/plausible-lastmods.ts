import type { AuditedPage } from '../../audit/audit.ts';
import { getHeaderValue } from '../../http/headers.ts';
import type { Site } from '../../model/site.ts';
import { parseFeedDate } from '../../parsers/sitemap/lastmod.ts';
import { UrlMap } from '../../url/url-identity.ts';

const DAY_MS = 86_400_000;
/** Excludes the 1970 and 1980 timestamps that reproducible builds assign to files. */
const MIN_LASTMOD_MS = Date.UTC(1995, 0);

/**
 * Returns the dates that are plausible modification dates of `pages`. A date within one day of the request may be the
 * time when the response was generated or cached, and a date that most dated pages share is a build or deployment date,
 * so both are excluded.
 */
function selectPlausibleDates(
  pages: AuditedPage[],
  getTimestamp: (page: AuditedPage) => number,
): [url: string, day: string][] {
  const datedPages = pages
    .map((page) => ({ page, timestamp: getTimestamp(page) }))
    .filter(({ timestamp }) => timestamp >= MIN_LASTMOD_MS);
  const olderPages = datedPages.filter(({ page, timestamp }) => timestamp <= page.record!.fetchedAt - DAY_MS);
  const pagesByDay = Map.groupBy(olderPages, ({ timestamp }) => new Date(timestamp).toISOString().slice(0, 10));
  return [...pagesByDay]
    .filter(([, { length }]) => length <= Math.max(1, datedPages.length / 2))
    .flatMap(([day, entries]) => entries.map(({ page }): [string, string] => [page.url, day]));
}

/**
 * Returns the modification date of each fetched page that has a plausible one in a sitemap or, as a fallback, in its
 * Last-Modified header.
 */
export function getPlausibleLastmods(site: Site, pages: AuditedPage[]): Map<string, string> {
  const sitemapLastmods = new UrlMap<number>();
  for (const { contents } of site.sitemaps.values()) {
    contents?.lastmods.forEach(
      (timestamp, index) => timestamp > 0 && sitemapLastmods.set(contents.urls[index]!, timestamp),
    );
  }
  return new Map([
    ...selectPlausibleDates(pages, ({ record }) =>
      parseFeedDate(getHeaderValue(record!.headers, 'last-modified') ?? ''),
    ),
    ...selectPlausibleDates(pages, ({ url }) => sitemapLastmods.get(url) ?? NaN),
  ]);
}
