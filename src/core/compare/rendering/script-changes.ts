import type { AuditedPage } from '../../audit/audit.ts';
import type { PageRecord } from '../../model/page-record.ts';
import { selectBySource } from '../../model/rendered-page.ts';
import type { Site } from '../../model/site.ts';
import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { normalizeUrlEscapes } from '../../url/url-identity.ts';
import { type BeforeAfterPair, diffDocuments, diffSets, type DocumentChanges } from './document-changes.ts';

/** The differences between a page's raw HTML and its rendered DOM. A field is null if that signal is unchanged. */
export interface ScriptChanges extends DocumentChanges {
  refresh: BeforeAfterPair<string[]> | null;
  hreflang: BeforeAfterPair<string[]> | null;
  description: BeforeAfterPair<string[]> | null;
}

const listRefreshUrls = ({ refreshes }: HtmlRecord): string[] =>
  refreshes.flatMap(({ url, inNoscript }) => (url && !inNoscript ? url : []));

const listHreflangs = ({ alternates }: HtmlRecord): string[] =>
  alternates.map(({ hreflang, url }) => `${hreflang} ${url ?? ''}`);

const listDescriptions = ({ description }: HtmlRecord): string[] => (description ? [description] : []);

/** Keyed by record, because a running crawl creates a new audit after every batch. */
const changesCache = new WeakMap<PageRecord, ScriptChanges>();

/** Returns what scripts changed on `page`, or null if its verdict is not based on a rendered DOM. */
export function getScriptChanges(site: Site, { id, url, rawRecord, renderState }: AuditedPage): ScriptChanges | null {
  if (renderState !== 'rendered') return null;
  return changesCache.getOrInsertComputed(rawRecord!, ({ html, rendering }) => {
    const [rawHtml, renderedHtml] = [html!, rendering!.html!];
    const storedLinks = site.getLinks(id);
    const links = storedLinks.some(({ source }) => source) ? storedLinks : [];
    return {
      ...diffDocuments(
        { record: rawHtml, links: selectBySource(links, false) },
        { record: renderedHtml, links: selectBySource(links, true) },
        url,
      ),
      redirectUrl: rendering!.redirectUrl,
      refresh: diffSets(listRefreshUrls(rawHtml), listRefreshUrls(renderedHtml)),
      hreflang: diffSets(listHreflangs(rawHtml), listHreflangs(renderedHtml)),
      description: diffSets(listDescriptions(rawHtml), listDescriptions(renderedHtml)),
    };
  });
}

/** Returns true if the bot reads a link from `page` to `targetUrl` in the rendered DOM, and none in the raw HTML. */
export function isLinkedOnlyAfterRendering(site: Site, page: AuditedPage, targetUrl: string): boolean {
  return getScriptChanges(site, page)?.links?.added.includes(normalizeUrlEscapes(targetUrl)) ?? false;
}
