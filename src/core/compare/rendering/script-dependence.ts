import { type Audit, type AuditedPage, auditSite } from '../../audit/audit.ts';
import { isFormResultPage } from '../../audit/form-reachability.ts';
import { getRenderCoverage } from '../../audit/render-coverage.ts';
import { getScriptChanges, type ScriptChanges } from './script-changes.ts';

/** What a crawler that runs no scripts gets of an indexable page. `unreadable` takes precedence over `undiscovered`. */
export type RawAvailability = 'available' | 'unreadable' | 'undiscovered' | 'unknown';

export interface ChangedPage {
  page: AuditedPage;
  changes: ScriptChanges | null;
  /** True if the page is indexable, and its raw HTML is not or lacks most of its text. */
  isUnreadable: boolean;
}

export interface RenderedLinkTarget {
  page: AuditedPage;
  /** The previous page on the shortest link path. */
  parentPage: AuditedPage;
  /** True if a sitemap, canonical or hreflang still leads a crawler without scripts to the page. */
  isDiscoveredWithoutScripts: boolean;
}

/** How a site depends on JavaScript, as measured by the pages that were rendered for the audit's bot. */
export interface ScriptDependence {
  /** The indexable pages that the bot discovers, by their availability without scripts. */
  indexablePages: Record<RawAvailability, AuditedPage[]>;
  /** False if a page that was not fetched or not rendered may be indexable too. */
  isTotalKnown: boolean;
  /** False if raw HTML that was not read may link to the pages in `renderedLinkTargets`. */
  areRawLinksKnown: boolean;
  /** The unreadable pages first, and then in audit order. */
  changedPages: ChangedPage[];
  /** The pages to which every observed link path includes a link or redirect that a script adds. */
  renderedLinkTargets: RenderedLinkTarget[];
}

/** A page is unreadable without scripts if its raw HTML has less than this share of the rendered text. */
const MIN_RAW_TEXT_RATIO = 0.5;

function getRawAvailability(page: AuditedPage, rawAudit: Audit, changes: ScriptChanges | null): RawAvailability {
  const { index, reason } = rawAudit.findPageById(page.id)!;
  const { text } = changes ?? {};
  if (text && text.before < MIN_RAW_TEXT_RATIO * text.after) return 'unreadable';
  // HTML that is as short as an app shell is complete if rendering leaves its text unchanged.
  const rawHtml = page.rawRecord!.html;
  const isComplete =
    reason === 'no-content' && !!rawHtml?.textLength && rawHtml.textHash === page.record!.html!.textHash;
  if (index === 'no' && !isComplete) return 'unreadable';
  if (!rawAudit.reachability.isDiscovered[page.id]) return rawAudit.isLinkGraphComplete ? 'undiscovered' : 'unknown';
  return index === 'yes' || isComplete ? 'available' : 'unknown';
}

function findRenderedLinkTargets(audit: Audit, { reachability: rawReachability }: Audit): RenderedLinkTarget[] {
  const { isFollowed, parentIds } = audit.reachability;
  return audit.pages.flatMap((page) => {
    const parentPage = audit.findPageById(parentIds[page.id]!);
    if (!isFollowed[page.id] || rawReachability.isFollowed[page.id] || !parentPage) return [];
    return { page, parentPage, isDiscoveredWithoutScripts: rawReachability.isDiscovered[page.id] === 1 };
  });
}

function computeScriptDependence(audit: Audit): ScriptDependence {
  const { site, bot, view, pages, reachability } = audit;
  // The same bot without scripts, so that robots.txt groups and directives for other bots have no effect.
  const rawAudit = auditSite(site, { ...bot, runsScripts: 'no' }, view.robotsDraft);
  const indexablePages: ScriptDependence['indexablePages'] = {
    available: [],
    unreadable: [],
    undiscovered: [],
    unknown: [],
  };
  const changedPages: ChangedPage[] = [];
  for (const page of pages) {
    const changes = getScriptChanges(site, page);
    const isCounted = page.index === 'yes' && reachability.isDiscovered[page.id] && !isFormResultPage(audit, page);
    const availability = isCounted ? getRawAvailability(page, rawAudit, changes) : null;
    if (availability) indexablePages[availability].push(page);
    const isUnreadable = availability === 'unreadable';
    if (isUnreadable || Object.values(changes ?? {}).some(Boolean)) changedPages.push({ page, changes, isUnreadable });
  }
  const { unrenderedPages, failedPages } = getRenderCoverage(audit);
  return {
    indexablePages,
    isTotalKnown: audit.isLinkGraphComplete && unrenderedPages.length + failedPages.length === 0,
    areRawLinksKnown: rawAudit.isLinkGraphComplete,
    changedPages: changedPages.sort((a, b) => Number(b.isUnreadable) - Number(a.isUnreadable)),
    renderedLinkTargets: findRenderedLinkTargets(audit, rawAudit),
  };
}

const dependenceCache = new WeakMap<Audit, ScriptDependence>();

export const getScriptDependence = (audit: Audit): ScriptDependence =>
  dependenceCache.getOrInsertComputed(audit, computeScriptDependence);
