import { decodeByteString } from '../parsers/robots/byte-string.ts';
import { getSitemapLines } from '../parsers/robots/parse-robots.ts';
import {
  MAX_REJECTED_SITEMAPS,
  MAX_SITEMAP_TIMEOUTS,
  SITE_MAX_SITEMAP_URLS,
  SITEMAP_LIMITS,
} from '../parsers/sitemap/sitemap-limits.ts';
import { getOrigin, normalizeUrl } from '../url/http-url.ts';
import { UrlMap } from '../url/url-identity.ts';
import { getRobotsFile } from './robots-record.ts';
import type { Site } from './site.ts';
import { hasSitemapTimedOut, isSitemapRequestBlocked, type SitemapRecord } from './sitemap-record.ts';
import { getResolvedSettings, toStagingUrl } from './staging.ts';

/** A sitemap that a site declares, or the default sitemap URL. */
export interface SitemapNode {
  url: string;
  /** The URL of the sitemap index that lists this sitemap, or null. */
  parentUrl: string | null;
  /** True if this is the default URL /sitemap.xml, used because robots.txt declares no sitemap. */
  isGuessed: boolean;
  /** Null until the sitemap has been requested. */
  record: SitemapRecord | null;
}

/**
 * Returns the known sitemaps of `origin`, deduplicated, in breadth-first order from the Sitemap lines of robots.txt, or
 * else from /sitemap.xml.
 */
export function getSitemapNodes(site: Site, origin: string): SitemapNode[] {
  const robots = site.robots.get(origin);
  if (!robots) return [];
  const declaredUrls = getSitemapLines(getRobotsFile(robots))
    .flatMap(({ value }) => normalizeUrl(decodeByteString(value), origin) ?? [])
    .map((url) => toStagingUrl(getResolvedSettings(site), url));
  const nodes = new UrlMap<SitemapNode>();
  const addNode = (url: string, parentUrl: string | null): void => {
    const isGuessed = declaredUrls.length === 0 && parentUrl === null;
    if (!nodes.has(url)) nodes.set(url, { url, parentUrl, isGuessed, record: site.sitemaps.get(url) ?? null });
  };
  for (const url of declaredUrls.length > 0 ? declaredUrls : [`${origin}/sitemap.xml`]) addNode(url, null);
  for (const { url, record } of nodes.values()) {
    // Cap the node count, which nested indexes would multiply. The cap is far above the number of files that are ever
    // read.
    if (nodes.size > SITEMAP_LIMITS.maxUrlCount) break;
    for (const childUrl of record?.contents?.childSitemapUrls ?? []) addNode(childUrl, url);
  }
  return [...nodes.values()];
}

export type SitemapLimitReason = 'urls' | 'rejections' | 'timeouts' | 'files';

/** Returns the limit that prevents further sitemap requests, or null if none is reached. */
export function getSitemapLimitReason({ sitemaps }: Site, maxFiles: number): SitemapLimitReason | null {
  const records = [...sitemaps.values()];
  const entryCount = records.reduce(
    (sum, { urlCount, contents }) => sum + urlCount + (contents?.childSitemapUrls.length ?? 0),
    0,
  );
  if (entryCount >= SITE_MAX_SITEMAP_URLS) return 'urls';
  if (records.filter(isSitemapRequestBlocked).length >= MAX_REJECTED_SITEMAPS) return 'rejections';
  if (records.filter(hasSitemapTimedOut).length >= MAX_SITEMAP_TIMEOUTS) return 'timeouts';
  return records.length >= maxFiles ? 'files' : null;
}

interface SitemapUrlIndex {
  fileCount: number;
  /** Maps each page URL to the first sitemap that lists it. */
  byUrl: UrlMap<string>;
  /** Maps a page URL that several sitemaps list to those after the first. */
  additionalByUrl: UrlMap<string[]>;
}

const sitemapUrlCache = new WeakMap<Site, SitemapUrlIndex>();

/** Returns the index of the site's sitemaps. It is cached, as it may have 500,000 entries. */
function getSitemapUrlIndex(site: Site): SitemapUrlIndex {
  const index = sitemapUrlCache.getOrInsertComputed(site, () => ({
    fileCount: 0,
    byUrl: new UrlMap(),
    additionalByUrl: new UrlMap(),
  }));
  for (const { url: sitemapUrl, contents } of site.sitemaps.values().drop(index.fileCount)) {
    for (const url of contents?.urls ?? []) {
      if (index.byUrl.getOrInsert(url, sitemapUrl) !== sitemapUrl)
        index.additionalByUrl.getOrInsert(url, []).push(sitemapUrl);
    }
  }
  index.fileCount = site.sitemaps.size;
  return index;
}

/** Returns a map from each page URL in the site's sitemaps to the first sitemap that lists it. */
export const getSitemapUrls = (site: Site): ReadonlyMap<string, string> => getSitemapUrlIndex(site).byUrl;

/** Returns the URL of every sitemap that lists the page `url`. */
export function getListingSitemapUrls(site: Site, url: string): string[] {
  const { byUrl, additionalByUrl } = getSitemapUrlIndex(site);
  const firstUrl = byUrl.get(url);
  return firstUrl === undefined ? [] : [firstUrl, ...new Set(additionalByUrl.get(url))];
}

/**
 * Returns a function that tests whether a URL is in a sitemap. It returns null if there is no sitemap, or if the URL
 * was not found and some sitemap was not fully read.
 */
export function createSitemapMembershipLookup(site: Site): (url: string) => boolean | null {
  const urls = getSitemapUrls(site);
  const fullyReadByOrigin = new Map<string, boolean>();
  const areSitemapsFullyRead = (origin: string): boolean => {
    const nodes = getSitemapNodes(site, origin);
    return nodes.length > 0 && nodes.every(({ record }) => record?.contents?.format && record.contents.isComplete);
  };
  return (url) =>
    urls.has(url) || (fullyReadByOrigin.getOrInsertComputed(getOrigin(url), areSitemapsFullyRead) ? false : null);
}
