import packageJson from '../../../package.json' with { type: 'json' };

/** Header name and value pairs in the order sent. Names are lower-case, and repeated headers are not merged. */
export type HeaderLines = [name: string, value: string][];

/** Crawlsight's user-agent token in robots.txt. */
export const CRAWLSIGHT_TOKEN = 'Crawlsight';

/** The product token that every User-Agent contains. */
export const CRAWLSIGHT_PRODUCT = `${CRAWLSIGHT_TOKEN}/${packageJson.version}`;

/** The headers that both the extension and the CLI send with every request. */
export const REQUEST_HEADERS = {
  'user-agent': `Mozilla/5.0 (compatible; ${CRAWLSIGHT_PRODUCT})`,
  accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
} as const;

export const getHeaderValues = (headers: HeaderLines, name: string): string[] =>
  headers.filter(([key]) => key === name).map(([, value]) => value);

export const getHeaderValue = (headers: HeaderLines, name: string): string | null =>
  headers.find(([key]) => key === name)?.[1] ?? null;

/**
 * Returns the Content-Type value, or null. Repeated headers are joined into one value (Fetch, "extract a MIME type").
 */
export const getContentType = (headers: HeaderLines): string | null =>
  getHeaderValues(headers, 'content-type').join(', ') || null;
