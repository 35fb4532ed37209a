import { UrlMap } from '../url/url-identity.ts';
import { createEmptyBatch, type RecordBatch, type Site } from './site.ts';
import { getResolvedSettings, toStagingUrl } from './staging.ts';

/** The maximum number of rows in all imports of a run. One export from Search Console's interface has 1,000 at most. */
export const MAX_SEARCH_CONSOLE_ROWS = 50_000;

export interface SearchConsoleRow {
  url: string;
  /** Set in a Performance export. */
  clicks?: number;
  /** The date of Google's last crawl, as it is written in an indexing export. */
  lastCrawled?: string;
}

/** One table of URLs from a Search Console export. */
export interface SearchConsoleImport {
  fileName: string;
  /** `indexed` is the list of indexed pages, and `indexing` is any other list of the Page indexing report. */
  kind: 'performance' | 'indexed' | 'indexing';
  /** The name of an `indexing` list's state in the export's language, or null if the export has none. */
  stateName: string | null;
  rows: SearchConsoleRow[];
  /** The number of rows without an http or https URL, such as a total. */
  skippedRowCount: number;
}

/** The data of all imports for one URL. */
export interface SearchConsoleEntry extends SearchConsoleRow {
  /** The import that gives the URL's state. */
  stateSource?: SearchConsoleImport;
}

function mergeImports(site: Site, imports: readonly SearchConsoleImport[]): UrlMap<SearchConsoleEntry> {
  const settings = getResolvedSettings(site);
  const entries = new UrlMap<SearchConsoleEntry>();
  for (const source of imports) {
    const hasState = source.kind === 'indexed' || source.stateName !== null;
    for (const row of source.rows) {
      const url = toStagingUrl(settings, row.url);
      const entry = entries.getOrInsert(url, { url });
      Object.assign(entry, row, { url: entry.url }, hasState && { stateSource: source });
    }
  }
  const sortedEntries = [...entries.values()].sort((a, b) => (b.clicks ?? -1) - (a.clicks ?? -1));
  return new UrlMap(sortedEntries.map((entry) => [entry.url, entry]));
}

const entryCache = new WeakMap<object, { startUrl: string | undefined; entries: UrlMap<SearchConsoleEntry> }>();

/**
 * Returns the imported data of `site` by URL, most clicks first. If two imports give a value for one URL, the later
 * one applies. In a staging crawl, production URLs are mapped to the crawled origin.
 */
export function getSearchConsoleEntries(site: Site): ReadonlyMap<string, SearchConsoleEntry> {
  const startUrl = site.resolvedStart?.url;
  let cached = entryCache.get(site.searchConsole);
  if (!cached || cached.startUrl !== startUrl)
    entryCache.set(site.searchConsole, (cached = { startUrl, entries: mergeImports(site, site.searchConsole) }));
  return cached.entries;
}

/** Returns the batch that replaces the imports of `site` with `imports`, and adds their URLs to its URL table. */
export const createSearchConsoleBatch = (site: Site, imports: SearchConsoleImport[]): RecordBatch => ({
  ...createEmptyBatch(),
  urls: [...mergeImports(site, imports).keys()].filter((url) => site.getUrlId(url) === undefined),
  searchConsole: imports,
});
