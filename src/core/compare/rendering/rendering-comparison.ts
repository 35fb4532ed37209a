import type { Audit } from '../../audit/audit.ts';
import { isSuccess } from '../../http/status-codes.ts';
import { selectBySource } from '../../model/rendered-page.ts';
import type { ParsedDocument, TabSnapshot } from '../../model/tab-snapshot.ts';
import type { HtmlLink } from '../../parsers/html/html-record.ts';
import { diffDocuments, type DocumentChanges } from './document-changes.ts';

/**
 * The source of a difference, or the reason that it is unknown: a script changed the tab's URL (`navigated`), or the
 * tab's raw HTML is unavailable (`uncached`).
 */
export type RenderingDifferenceCause = 'script' | 'server' | 'navigated' | 'uncached';

export interface RenderingDifference {
  cause: RenderingDifferenceCause;
  changes: DocumentChanges;
}

export interface RenderingComparison {
  /** The response to Crawlsight's own request, which is what a crawler receives. */
  fetchedHtml: ParsedDocument;
  renderedDom: ParsedDocument;
  /** True if `renderedDom` is from an isolated render, and false if it is the tab's DOM. */
  isIsolated: boolean;
  /** Empty if the documents are equivalent. */
  differences: RenderingDifference[];
}

const hasChanges = ({ changes }: RenderingDifference): boolean => Object.values(changes).some(Boolean);

/** Returns the checked page as Crawlsight fetched it, or null if the response was not a successful HTML page. */
export function getFetchedDocument({ site, start: { id, rawRecord: record, evidence } }: Audit): ParsedDocument | null {
  if (!record?.html || !isSuccess(record.status) || evidence.challenge) return null;
  const links: HtmlLink[] = [];
  site.forEachLink(
    id,
    Infinity,
    (target, flags, count) => links.push({ url: site.urls[target]!, flags, count, offset: 0 }),
    false,
  );
  return { record: record.html, links };
}

/**
 * Compares `fetchedHtml` with the tab. Differences between `fetchedHtml` and the tab's raw HTML are attributed to the
 * server, and differences between the raw HTML and the rendered DOM to scripts. `unscriptedDom` is the raw HTML parsed
 * in the same way as the DOM, so that parts which are not read in a tab are not reported as removed.
 */
export function compareRendering(
  fetchedHtml: ParsedDocument,
  tabSnapshot: TabSnapshot,
  unscriptedDom: ParsedDocument | null,
): RenderingComparison {
  const { url, renderedDom, rawHtml, isClientNavigated, hasShownOtherViews } = tabSnapshot;
  const differences: RenderingDifference[] = [];
  if (rawHtml && !isClientNavigated) {
    const { links, text } = diffDocuments(unscriptedDom ?? rawHtml, renderedDom, url);
    differences.push(
      { cause: 'server', changes: diffDocuments(fetchedHtml, rawHtml, url) },
      {
        cause: hasShownOtherViews ? 'navigated' : 'script',
        changes: { ...diffDocuments(rawHtml, renderedDom, url), links, text },
      },
    );
  } else {
    differences.push({
      cause: isClientNavigated ? 'navigated' : 'uncached',
      changes: diffDocuments(fetchedHtml, renderedDom, url),
    });
  }
  return {
    fetchedHtml,
    renderedDom,
    isIsolated: false,
    differences: differences.filter(hasChanges),
  };
}

/**
 * Compares `fetchedHtml` with the isolated rendering of the checked page, or returns null if there is none.
 * `tabRawHtml` and `unscriptedDom` are from the tab, as in `compareRendering`.
 */
export function compareIsolatedRendering(
  { site, start: { id, url, rawRecord } }: Audit,
  fetchedHtml: ParsedDocument,
  tabRawHtml: ParsedDocument | null,
  unscriptedDom: ParsedDocument | null,
): RenderingComparison | null {
  const rendering = rawRecord?.rendering;
  if (!rendering?.html) return null;
  const renderedDom = { record: rendering.html, links: selectBySource(site.getLinks(id), true) };
  const serverDifference: RenderingDifference = {
    cause: 'server',
    changes: diffDocuments(fetchedHtml, tabRawHtml ?? fetchedHtml, url),
  };
  const contentBaseline = hasChanges(serverDifference) ? fetchedHtml : (unscriptedDom ?? fetchedHtml);
  const { links, text } = diffDocuments(contentBaseline, renderedDom, url);
  const changes = { ...diffDocuments(fetchedHtml, renderedDom, url), links, text, redirectUrl: rendering.redirectUrl };
  const differences: RenderingDifference[] = [serverDifference, { cause: 'script', changes }];
  return { fetchedHtml, renderedDom, isIsolated: true, differences: differences.filter(hasChanges) };
}
