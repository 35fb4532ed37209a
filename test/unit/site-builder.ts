import { type Audit, auditSite } from '../../src/core/audit/audit.ts';
import type { HeaderLines } from '../../src/core/http/headers.ts';
import type { RequestFailure } from '../../src/core/http/request-failure.ts';
import { createDraftRobotsRecord, type RobotsRecord } from '../../src/core/model/robots-record.ts';
import { createSearchConsoleBatch, type SearchConsoleImport } from '../../src/core/model/search-console.ts';
import { createSettings, type Settings } from '../../src/core/model/settings.ts';
import type { SiteCheckKind } from '../../src/core/model/site-check-record.ts';
import { Site } from '../../src/core/model/site.ts';
import type { SitemapRecord } from '../../src/core/model/sitemap-record.ts';
import { parseSitemap } from '../../src/core/parsers/sitemap/parse-sitemap.ts';
import { getBotProfile } from '../../src/core/verdict/bots/bot-registry.ts';
import { parsePageResponse } from '../../src/crawler/fetch/parse-page-response.ts';
import type { HttpResult } from '../../src/crawler/ports.ts';

export const TEST_SITE_ORIGIN = 'https://site.test';
const NOW = Date.UTC(2027, 0, 1);

/** A stubbed HTTP response. A string is the body of a 200 HTML response. */
export type StubResponse =
  | string
  | { status?: number; headers?: HeaderLines; body?: string | Uint8Array; truncated?: boolean }
  | { failure: RequestFailure };

/**
 * Describes a crawled site. Keys are paths on `TEST_SITE_ORIGIN` or absolute URLs. An omitted URL is treated as not
 * fetched.
 */
export interface SiteSpec {
  /** The robots.txt text, or the fields that override the record of an empty file. */
  robots?: string | Partial<RobotsRecord>;
  /** The response for each page. The first key is the start URL. */
  pages?: Record<string, StubResponse>;
  /** The text of each sitemap, or record fields that describe its failure. */
  sitemaps?: Record<string, string | Partial<SitemapRecord>>;
  settings?: Partial<Settings>;
  probeSteps?: Site['probeSteps'];
  /** The site checks, whose source is the start URL. */
  siteChecks?: [kind: SiteCheckKind, path: string, response: StubResponse][];
  searchConsole?: SearchConsoleImport[];
}

export const resolveSiteUrl = (path: string): string => new URL(path, TEST_SITE_ORIGIN).href;

export const buildPageHtml = (head = '', body = ''): string =>
  `<!doctype html><html><head><title>Tea</title>${head}</head><body><p>${'Enough prose to be a page. '.repeat(4)}</p>${body}`;
export const buildMetaTag = (content: string, name = 'robots'): string => `<meta name="${name}" content="${content}">`;
export const buildCanonicalTag = (href: string): string => `<link rel="canonical" href="${href}">`;
export const buildLinksHtml = (...hrefs: string[]): string =>
  hrefs.map((href) => `<a href="${href}">Link</a>`).join('');
export const buildRedirectStub = (location: string, status = 301): StubResponse => ({
  status,
  headers: [['location', location]],
});

const buildSitemapDocument = (rootTag: string, entryTag: string, paths: string[]): string =>
  `<${rootTag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<${entryTag}><loc>${resolveSiteUrl(path)}</loc></${entryTag}>`).join('')}</${rootTag}>`;
export const buildUrlsetXml = (...paths: string[]): string => buildSitemapDocument('urlset', 'url', paths);
export const buildSitemapIndexXml = (...paths: string[]): string =>
  buildSitemapDocument('sitemapindex', 'sitemap', paths);

function toHttpResult(response: StubResponse): HttpResult {
  if (typeof response === 'string') return toHttpResult({ body: response });
  if ('failure' in response) return response;
  const { status = 200, headers = [], body = '', truncated: isTruncated = false } = response;
  return {
    status,
    headers: headers.some(([name]) => name === 'content-type')
      ? headers
      : [['content-type', 'text/html; charset=utf-8'], ...headers],
    hasJoinedHeaders: false,
    body: typeof body === 'string' ? new TextEncoder().encode(body) : Uint8Array.from(body),
    isTruncated,
    isPrivateAddress: false,
    firstByteMs: 0,
    lastByteMs: 0,
  };
}

function createRobotsRecord(text: string): RobotsRecord {
  const { isDraft: _, ...record } = createDraftRobotsRecord(TEST_SITE_ORIGIN, text);
  return record;
}

/** Builds the `Site` that a crawl would store after receiving the specified responses. */
export async function buildSite({
  robots = '',
  pages = { '/': buildPageHtml() },
  sitemaps = {},
  settings,
  probeSteps = [],
  siteChecks = [],
  searchConsole,
}: SiteSpec): Promise<Site> {
  const startUrl = resolveSiteUrl(Object.keys(pages)[0] ?? '/');
  const site = new Site(createSettings('crawl', startUrl, settings));
  if (site.settings.mode === 'crawl') site.resolvedStart = { url: startUrl, domain: new URL(startUrl).hostname };
  site.robots.set(
    TEST_SITE_ORIGIN,
    typeof robots === 'string' ? createRobotsRecord(robots) : { ...createRobotsRecord(''), ...robots },
  );
  for (const [path, response] of Object.entries(pages)) {
    const parsedPage = parsePageResponse(resolveSiteUrl(path), toHttpResult(response), NOW);
    site.addPage(parsedPage.record, site.packLinks(parsedPage.links), site.packAnchorTexts(parsedPage.links));
  }
  for (const step of probeSteps) site.addProbeStep(step);
  for (const [kind, path, response] of siteChecks) {
    const { record } = parsePageResponse(resolveSiteUrl(path), toHttpResult(response), NOW);
    site.siteChecks.push({ kind, url: record.url, sourceUrl: startUrl, pages: [record], robots: [], skipReason: null });
  }
  for (const [path, file] of Object.entries(sitemaps)) {
    const contents = typeof file === 'string' ? await parseSitemap(new TextEncoder().encode(file)) : null;
    const record = {
      url: resolveSiteUrl(path),
      status: 200,
      error: null,
      isSiteError: false,
      contents,
      urlCount: contents?.urls.length ?? 0,
    };
    site.sitemaps.set(record.url, typeof file === 'string' ? record : { ...record, ...file });
    for (const url of contents?.urls ?? []) site.internUrl(url);
  }
  if (searchConsole) site.applyBatch(createSearchConsoleBatch(site, searchConsole));
  return site;
}

export async function buildAudit(spec: SiteSpec): Promise<Audit> {
  const site = await buildSite(spec);
  return auditSite(site, getBotProfile(site.settings.botId));
}
