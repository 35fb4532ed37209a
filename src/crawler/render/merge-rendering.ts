import type { RenderingRecord, ResourceRecord } from '../../core/model/rendering-record.ts';
import type { HtmlDocument, HtmlLink, HtmlRecord, TextBlock } from '../../core/parsers/html/html-record.ts';
import { parseHtmlText } from '../../core/parsers/html/parse-html.ts';
import { getPathAndQuery, normalizeUrl, removeQuery } from '../../core/url/http-url.ts';
import { removeSessionId } from '../../core/url/session-id.ts';
import { isSameUrl, normalizeUrlEscapes } from '../../core/url/url-identity.ts';
import { computeNormalizedTextHash, hashMediaSources } from '../fetch/normalized-text-hash.ts';
import type { FetchedPage } from '../fetch/parse-page-response.ts';
import type { RenderedDom } from '../ports.ts';

/** Matches the attribute that `installPageGuards` sets on the root element. */
const INCOMPLETE_MARKER_PATTERN = /^<[^<]* data-crawlsight-incomplete="/;
/** A navigation to such a file starts a download, and leaves the page in place. */
const DOWNLOAD_PATH_PATTERN = /\.(?:zip|7z|rar|t?gz|xz|bz2|exe|msi|dmg|pkg|deb|rpm|apk|appimage|iso)$/i;

const getLinkKey = ({ url, flags }: HtmlLink): string => `${flags} ${normalizeUrlEscapes(url)}`;

/** Returns the union of both lists. A link that is in only one of them gets its `source`. */
function mergeLinks(rawLinks: HtmlLink[], renderedLinks: HtmlLink[]): HtmlLink[] {
  const rawKeys = new Set(rawLinks.map(getLinkKey));
  const renderedLinksByKey = new Map(renderedLinks.map((link) => [getLinkKey(link), link]));
  return [
    ...rawLinks.map((link): HtmlLink => {
      const renderedLink = renderedLinksByKey.get(getLinkKey(link));
      if (!renderedLink) return { ...link, source: 'raw' };
      const { anchorTexts } = renderedLink;
      return anchorTexts === link.anchorTexts ? link : { ...link, renderedAnchorTexts: anchorTexts };
    }),
    ...renderedLinks.flatMap((link): HtmlLink[] =>
      rawKeys.has(getLinkKey(link)) ? [] : [{ ...link, source: 'rendered' }],
    ),
  ];
}

const mergeTextBlocks = (rawBlocks: TextBlock[], renderedBlocks: TextBlock[]): TextBlock[] => [
  ...rawBlocks.map((block): TextBlock => ({ ...block, source: 'raw' })),
  ...renderedBlocks.map(({ level, text }): TextBlock => ({ level, text, source: 'rendered' })),
];

const getPathKey = (url: string): string => removeQuery(url).replace(/\/(?:index\.html?)?$/, '');

/**
 * Returns the URL that a script sent the page at `url` to, or null. A router redirects through the History API, so a
 * new path counts. A rewritten query or trailing slash does not.
 */
function findScriptRedirect(
  url: string,
  { navigationUrl, finalUrl }: RenderedDom,
  html: HtmlRecord,
  refreshUrl: string | null,
): string | null {
  const parseTarget = (text: string | null): string | null => {
    const targetUrl = text && normalizeUrl(text);
    return targetUrl ? removeSessionId(targetUrl) : null;
  };
  const targetUrl = parseTarget(navigationUrl);
  // The verdict evaluates a refresh from its tag or header, which gives its delay.
  const ignoredUrls = [url, refreshUrl, ...html.refreshes.flatMap((tag) => (tag.inNoscript ? [] : [tag.url]))];
  const isDownload = targetUrl !== null && DOWNLOAD_PATH_PATTERN.test(getPathAndQuery(removeQuery(targetUrl)));
  if (targetUrl && !isDownload && !ignoredUrls.some((ignoredUrl) => isSameUrl(ignoredUrl, targetUrl))) return targetUrl;
  const historyUrl = parseTarget(finalUrl);
  return historyUrl && !isSameUrl(getPathKey(historyUrl), getPathKey(removeSessionId(url))) ? historyUrl : null;
}

/** Returns the fields that trap detection reads. All pages of an app have the same raw HTML. */
function getTrapHashes(url: string, { blocks, mediaSources }: HtmlDocument): Partial<FetchedPage['record']> {
  const normalizedTextHash = computeNormalizedTextHash(url, blocks);
  return normalizedTextHash === null ? {} : { normalizedTextHash, mediaHashes: hashMediaSources(mediaSources) };
}

/** Parses `dom` with the parser that reads raw HTML. */
export function parseRenderedDom({ record }: FetchedPage, dom: RenderedDom): HtmlDocument {
  const document = parseHtmlText(dom.html, normalizeUrl(dom.finalUrl) ?? record.url, record.html!.charset);
  // The response has been checked for a firewall. A widget that a script adds is part of the page.
  delete document.record.challenge;
  return document;
}

/** Returns `page` with `document`, the parsed form of `dom`, as its second reading. */
export function mergeRendering(
  page: FetchedPage,
  dom: RenderedDom,
  document: HtmlDocument,
  resources: ResourceRecord[],
): FetchedPage {
  const { record } = page;
  const links = mergeLinks(page.links, document.links);
  const rendering: RenderingRecord = {
    html: document.record,
    failure: null,
    addedLinkCount: links.length - page.links.length,
    redirectUrl: findScriptRedirect(record.url, dom, document.record, record.headerRefresh?.url ?? null),
    isIdle: dom.isIdle,
    ...(INCOMPLETE_MARKER_PATTERN.test(dom.html) && { isIncomplete: true }),
    resources,
  };
  const hasSameText = document.record.textHash === record.html!.textHash;
  return {
    record: { ...record, ...getTrapHashes(record.url, document), rendering },
    links,
    blocks: hasSameText ? page.blocks : mergeTextBlocks(page.blocks, document.blocks),
  };
}
