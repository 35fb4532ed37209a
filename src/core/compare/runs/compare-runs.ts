import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { NO_VALUE } from '../../audit/reachability.ts';
import { getSiteOrigins } from '../../audit/site-origins.ts';
import type { RobotsRecord } from '../../model/robots-record.ts';
import { getOrigin, getPathAndQuery } from '../../url/http-url.ts';
import { evaluatePage } from '../../verdict/evaluate-page.ts';
import { createAbsencePredicate } from './absence.ts';
import { findPageDifferences, hasVerdictChanged, type PageDifference } from './differences.ts';
import { createSnapshots } from './page-snapshot.ts';
import { type Regression, RegressionDetector } from './regression.ts';

export interface PageChange {
  /** Null if the page is absent from that run. */
  before: AuditedPage | null;
  after: AuditedPage | null;
  differences: PageDifference[];
  /** Set for the changes in `stopped` and `uncertain`. */
  regression?: Regression;
}

export interface RobotsChange {
  before: RobotsRecord;
  after: RobotsRecord;
}

/** The differences between two runs. Each page appears in at most one list. */
export interface RunComparison {
  /** Pages that regressed by losing their indexability, content or redirect. */
  stopped: PageChange[];
  /** Pages that may have regressed, for which the later run is inconclusive. */
  uncertain: PageChange[];
  added: PageChange[];
  /** Pages that the site no longer references. Their URLs may still respond. */
  gone: PageChange[];
  changed: PageChange[];
  /** Pages that one run fetched and the other run did not reach. */
  uncompared: PageChange[];
  unchanged: number;
  robots: RobotsChange[];
  /** True if the runs have different origins, so that pages are matched by path. */
  byPath: boolean;
}

export type ChangeKind = Exclude<keyof RunComparison, 'unchanged' | 'robots' | 'byPath'>;

const createOriginMapper =
  (sourceOrigin: string, targetOrigin: string) =>
  (url: string): string =>
    sourceOrigin !== targetOrigin && getOrigin(url) === sourceOrigin ? targetOrigin + getPathAndQuery(url) : url;

/**
 * Returns a synthetic page if robots.txt blocks `url`, or null. Rules apply to undiscovered URLs too, so a page deep
 * under a newly blocked path prefix is reported as blocked instead of gone.
 */
function createBlockedPage({ view, bot }: Audit, url: string): AuditedPage | null {
  const verdict = evaluatePage(url, null, view.getRobotsPolicy(url), bot);
  if (verdict.reason !== 'robots-blocked') return null;
  return { ...verdict, id: NO_VALUE, skipReason: null, inSitemap: null, via: 'link', depth: null };
}

function classifyChange(
  beforePage: AuditedPage,
  afterPage: AuditedPage,
  differences: PageDifference[],
  regression: Regression | undefined,
): ChangeKind | null {
  const isBeyondCrawlLimit =
    afterPage.reason === 'not-fetched' && (afterPage.skipReason === 'pending' || afterPage.skipReason === 'too-deep');
  if (regression && !isBeyondCrawlLimit) return regression.result === 'lost' ? 'stopped' : 'uncertain';
  const isEitherUnfetched = beforePage.reason === 'not-fetched' || afterPage.reason === 'not-fetched';
  if (isEitherUnfetched && (beforePage.record ?? afterPage.record)) return 'uncompared';
  return differences.length > 0 || hasVerdictChanged(beforePage, afterPage) ? 'changed' : null;
}

function findRobotsChanges(
  beforeAudit: Audit,
  afterAudit: Audit,
  mapUrlForward: (url: string) => string,
): RobotsChange[] {
  // A run also holds the robots.txt of third parties that serve the resources of its pages.
  const origins = new Set([...getSiteOrigins(beforeAudit), ...beforeAudit.pages.map(({ url }) => getOrigin(url))]);
  return [...beforeAudit.site.robots.values()].flatMap((before) => {
    if (!origins.has(before.origin)) return [];
    const after = afterAudit.site.robots.get(getOrigin(mapUrlForward(`${before.origin}/`)));
    return after && (after.status !== before.status || after.body !== before.body) ? [{ before, after }] : [];
  });
}

/** Returns the changes from `before` to `after`. Both audits must be evaluated for the same bot. */
export function compareRuns(before: Audit, after: Audit): RunComparison {
  const [beforeOrigin, afterOrigin] = [getOrigin(before.view.resolvedStartUrl), getOrigin(after.view.resolvedStartUrl)];
  // A list run has no primary origin: its first origin is equivalent to every other origin in the list.
  const hasSharedOrigin =
    (after.site.settings.mode === 'list' && after.site.robots.has(beforeOrigin)) ||
    (before.site.settings.mode === 'list' && before.site.robots.has(afterOrigin));
  const byPath = beforeOrigin !== afterOrigin && !hasSharedOrigin;
  const [mapUrlForward, mapUrlBackward] = byPath
    ? [createOriginMapper(beforeOrigin, afterOrigin), createOriginMapper(afterOrigin, beforeOrigin)]
    : [createOriginMapper(beforeOrigin, beforeOrigin), createOriginMapper(afterOrigin, afterOrigin)];
  const getComparisonKey = (url: string): string => {
    const mappedUrl = mapUrlForward(url);
    return getOrigin(mappedUrl) === afterOrigin ? getPathAndQuery(mappedUrl) : mappedUrl;
  };
  const comparison: RunComparison = {
    stopped: [],
    uncertain: [],
    added: [],
    gone: [],
    changed: [],
    uncompared: [],
    unchanged: 0,
    robots: findRobotsChanges(before, after, mapUrlForward),
    byPath,
  };

  const [isGone, isNew] = [
    createAbsencePredicate(before, after, mapUrlForward),
    createAbsencePredicate(after, before, mapUrlBackward),
  ];
  const matchedPages = new Set<AuditedPage>();
  const findPage = (url: string): AuditedPage | undefined =>
    after.findPageByUrl(url) ?? createBlockedPage(after, url) ?? undefined;
  const snapshots = createSnapshots(before);
  const detector = new RegressionDetector(snapshots, { audit: after, mapUrl: mapUrlForward, findPage });
  for (const [index, beforePage] of before.pages.entries()) {
    const snapshot = snapshots[index]!;
    const url = mapUrlForward(beforePage.url);
    const afterPage = detector.canRegress(snapshot) ? findPage(url) : after.findPageByUrl(url);
    if (!afterPage) {
      const kind = isGone(beforePage) ? 'gone' : beforePage.record && 'uncompared';
      if (kind) comparison[kind].push({ before: beforePage, after: null, differences: [] });
      continue;
    }
    matchedPages.add(afterPage);
    const differences = findPageDifferences([beforePage, getComparisonKey], [afterPage, getComparisonKey]);
    const regression = detector.findRegression(snapshot) ?? undefined;
    const kind = classifyChange(beforePage, afterPage, differences, regression);
    if (kind)
      comparison[kind].push({
        before: beforePage,
        after: afterPage,
        differences,
        ...(kind !== 'uncompared' && { regression }),
      });
    else if (afterPage.reason !== 'not-fetched') comparison.unchanged++;
  }
  for (const afterPage of after.pages) {
    if (matchedPages.has(afterPage)) continue;
    const beforePage = afterPage.record && createBlockedPage(before, mapUrlBackward(afterPage.url));
    const kind =
      beforePage && hasVerdictChanged(beforePage, afterPage)
        ? 'changed'
        : isNew(afterPage)
          ? 'added'
          : afterPage.record && 'uncompared';
    if (kind)
      comparison[kind].push({ before: kind === 'changed' ? beforePage : null, after: afterPage, differences: [] });
  }
  return comparison;
}
