import type { TabSnapshot } from '../model/tab-snapshot.ts';
import { isSameUrl } from '../url/url-identity.ts';
import { isNearlyEmpty } from './app-shell.ts';
import { hasLittleContent } from './empty-body.ts';
import { findNotFoundNotice } from './not-found-notice.ts';
import type { ResourceAccessChecker } from './render-state.ts';
import type { Verdict } from './verdict.ts';

/** Returns true if the tab has a robots tag or a canonical that the fetched HTML lacks and that can change `verdict`. */
function hasTabOnlyTags({ url, evidence: { tabEvidence, canonicals: allCanonicals } }: Verdict): boolean {
  const { signals, canonicals, uncertainTags, userOnlyTags } = tabEvidence;
  const hasOtherCanonical = canonicals.length > 0 && allCanonicals.some((canonical) => !isSameUrl(canonical.url, url));
  return hasOtherCanonical || [signals, uncertainTags, userOnlyTags].some((tags) => tags.length > 0);
}

/** Returns true if the tab has a refresh or a not-found notice, or lacks content, unlike the fetched HTML. */
function hasOtherTabContent({ url, rawRecord, evidence }: Verdict, { renderedDom }: TabSnapshot): boolean {
  const { record: tabHtml, links } = renderedDom;
  const fetchedHtml = rawRecord!.html!;
  return (
    tabHtml.refreshes.some((refresh) => fetchedHtml.refreshes.every((tag) => tag.url !== refresh.url)) ||
    findNotFoundNotice(url, tabHtml) !== evidence.notFoundNotice ||
    isNearlyEmpty(tabHtml, links.length)
  );
}

/**
 * Returns true if `verdict`, from a page check, depends on JavaScript, so that only an isolated render can confirm it. If
 * `tabSnapshot` is null, as for a link, the effect of the page's scripts is unknown.
 */
export function isRenderRequired(verdict: Verdict, tabSnapshot: TabSnapshot | null): boolean {
  const { renderState, rawRecord } = verdict;
  if (renderState !== 'not-rendered') return renderState === 'other-rules';
  return (
    tabSnapshot === null ||
    hasLittleContent(rawRecord!, rawRecord!.html!) ||
    hasTabOnlyTags(verdict) ||
    hasOtherTabContent(verdict, tabSnapshot)
  );
}

/** Returns a script or data URL of the tab that robots.txt disallows for the bot, or else one that it may disallow. */
export const findRestrictedTabResource = (
  { resourceUrls }: TabSnapshot,
  checkAccess: ResourceAccessChecker,
): string | undefined =>
  resourceUrls.find((url) => checkAccess(url) === 'no') ?? resourceUrls.find((url) => checkAccess(url) === 'unknown');

/** Returns true if `verdict` is indexable only on the evidence of a tab, which the bot may not be able to reproduce. */
export function isUnconfirmedIndexable(
  verdict: Verdict,
  tabSnapshot: TabSnapshot,
  checkAccess: ResourceAccessChecker,
): boolean {
  if (verdict.index !== 'yes' || !isRenderRequired(verdict, tabSnapshot)) return false;
  if (tabSnapshot.awaitsRender) return true;
  return (
    verdict.evidence.tabEvidence.isShellRendered && findRestrictedTabResource(tabSnapshot, checkAccess) !== undefined
  );
}
