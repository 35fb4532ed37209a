/** A header whose value is an array is sent as one header line per element. */
export type ResponseSpecHeaders = Record<string, string | string[]>;

export interface ResponseSpec {
  status?: number;
  headers?: ResponseSpecHeaders;
  body?: string | Uint8Array;
}

export interface PageResponseOptions {
  title?: string;
  /** Markup added to `<head>`. */
  head?: string;
  status?: number;
  headers?: ResponseSpecHeaders;
}

/**
 * Returns a response with the given `contentType`. A `Content-Type` key in `headers`, with that exact case, takes
 * precedence.
 */
export const createTypedResponse = (
  contentType: string,
  body: string | Uint8Array,
  { status, headers }: ResponseSpec = {},
): ResponseSpec => ({
  status,
  headers: { 'Content-Type': contentType, ...headers },
  body,
});

export const createTextResponse = (body: string | Uint8Array, responseOptions?: ResponseSpec) =>
  createTypedResponse('text/plain; charset=utf-8', body, responseOptions);
export const createHtmlResponse = (body: string | Uint8Array, responseOptions?: ResponseSpec) =>
  createTypedResponse('text/html; charset=utf-8', body, responseOptions);
export const createXmlResponse = (body: string | Uint8Array, responseOptions?: ResponseSpec) =>
  createTypedResponse('application/xml', body, responseOptions);

/** Returns a response with a complete HTML document that contains `body`. */
export const createPageResponse = (
  body = '<p>A page.</p>',
  { title = 'A page', head = '', ...responseOptions }: PageResponseOptions = {},
) =>
  createHtmlResponse(
    `<!doctype html>\n<html lang="en"><head><title>${title}</title>${head}</head><body>${body}</body></html>`,
    responseOptions,
  );

/** Returns HTML with one link to each of `urls`. */
export const renderLinks = (...urls: string[]) => urls.map((url) => `<a href="${url}">${url}</a>`).join('\n');

export const createRedirectResponse = (location: string, status = 301): ResponseSpec => ({
  status,
  headers: { Location: location },
});

const createSitemapResponse = (rootTag: string, entryTag: string, urls: string[]) =>
  createXmlResponse(
    [
      '<?xml version="1.0" encoding="UTF-8"?>',
      `<${rootTag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
      ...urls.map((url) => `<${entryTag}><loc>${url.replaceAll('&', '&amp;')}</loc></${entryTag}>`),
      `</${rootTag}>`,
    ].join('\n'),
  );

export const createUrlsetResponse = (urls: string[]) => createSitemapResponse('urlset', 'url', urls);
export const createSitemapIndexResponse = (urls: string[]) => createSitemapResponse('sitemapindex', 'sitemap', urls);
