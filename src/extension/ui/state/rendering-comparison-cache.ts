import type { Audit } from '../../../core/audit/audit.ts';
import {
  compareIsolatedRendering,
  compareRendering,
  getFetchedDocument,
  type RenderingComparison,
} from '../../../core/compare/rendering/rendering-comparison.ts';
import type { ParsedDocument } from '../../../core/model/tab-snapshot.ts';
import type { PageCheck } from './page-check.ts';
import { readTabRawHtml } from './tab-reader.ts';

const unscriptedDomCache = new WeakMap<PageCheck, Promise<ParsedDocument | null>>();

/**
 * Compares the fetched HTML of `check` with its isolated rendering, or else with the tab, which is read only once.
 * Resolves to null if the fetch returned no page, or if there is nothing to compare it with.
 */
export async function getRenderingComparison(check: PageCheck, audit: Audit): Promise<RenderingComparison | null> {
  const { tabSnapshot } = audit.site;
  const fetchedDocument = getFetchedDocument(audit);
  if (!fetchedDocument) return null;
  if (!tabSnapshot) return compareIsolatedRendering(audit, fetchedDocument, null, null);
  const rawHtml = await check.loadRawHtml(tabSnapshot);
  const unscriptedDom =
    rawHtml &&
    (await unscriptedDomCache.getOrInsertComputed(check, () =>
      readTabRawHtml(check.tabId!, tabSnapshot, 'read-unscripted'),
    ));
  return (
    compareIsolatedRendering(audit, fetchedDocument, rawHtml, unscriptedDom) ??
    compareRendering(fetchedDocument, { ...tabSnapshot, rawHtml }, unscriptedDom)
  );
}
