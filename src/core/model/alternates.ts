import { UrlMap } from '../url/url-identity.ts';
import type { Site } from './site.ts';

/** One hreflang annotation. */
export interface Alternate {
  hreflang: string;
  url: string | null;
}

const sitemapIndexes = new WeakMap<Site, { fileCount: number; byUrl: UrlMap<Alternate[]> }>();

/** Returns the hreflang annotations in the site's sitemaps, by entry URL. Each sitemap file is indexed only once. */
export function getSitemapAlternates(site: Site): ReadonlyMap<string, readonly Alternate[]> {
  const index = sitemapIndexes.getOrInsertComputed(site, () => ({ fileCount: 0, byUrl: new UrlMap() }));
  if (index.fileCount === site.sitemaps.size) return index.byUrl;
  for (const { contents } of site.sitemaps.values().drop(index.fileCount)) {
    for (const [entryIndex, hreflang, url] of contents?.alternates ?? [])
      index.byUrl.getOrInsertComputed(contents!.urls[entryIndex]!, () => []).push({ hreflang, url });
  }
  index.fileCount = site.sitemaps.size;
  return index.byUrl;
}
