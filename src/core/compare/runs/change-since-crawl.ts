import type { Audit } from '../../audit/audit.ts';
import type { PageRecord } from '../../model/page-record.ts';
import type { RobotsRecord } from '../../model/robots-record.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { evaluatePage } from '../../verdict/evaluate-page.ts';
import { createRobotsPolicy } from '../../verdict/robots-policy.ts';
import type { Verdict } from '../../verdict/verdict.ts';
import { hasVerdictChanged } from './differences.ts';
import { createSnapshots } from './page-snapshot.ts';
import { type Regression, RegressionDetector } from './regression.ts';

/** The records that a previous run stored for one URL. */
export interface PreviousPageRecords {
  robots: RobotsRecord | null;
  record: PageRecord | null;
}

export interface VerdictChange {
  before: Verdict;
  after: Verdict;
  /** Set if the page is known to have regressed. */
  regression: Regression | null;
}

const hasUnrenderedScripts = ({ renderState, rawRecord }: Verdict): boolean =>
  renderState !== 'rendered' && Boolean(rawRecord?.html?.scriptCount);

const removeRendering = (record: PageRecord | null): PageRecord | null => record && { ...record, rendering: undefined };

/**
 * Returns the verdict change or regression of a checked page since `previous`, or null. A crawl has no tab, so the tab
 * snapshot is ignored. If only one side was rendered, the raw HTML must have changed too.
 */
export function findChangeSinceCrawl({ robots, record }: PreviousPageRecords, audit: Audit): VerdictChange | null {
  const { start, bot } = audit;
  if (!robots) return null;
  const previousPolicy = createRobotsPolicy(robots, bot);
  const compareRecords = (previousRecord: PageRecord | null, currentRecord: PageRecord | null): VerdictChange | null =>
    compareVerdicts(
      evaluatePage(start.url, previousRecord, previousPolicy, bot),
      evaluatePage(start.url, currentRecord, start.policy, bot),
      audit,
    );
  const change = compareRecords(record, start.rawRecord);
  return change && [change.before, change.after].some(hasUnrenderedScripts)
    ? compareRecords(removeRendering(record), removeRendering(start.rawRecord))
    : change;
}

function compareVerdicts(before: Verdict, after: Verdict, audit: Audit): VerdictChange | null {
  if (before.reason === 'not-fetched' || after.reason === 'not-fetched') return null;
  const snapshots = createSnapshots(audit, [before]);
  const findPage = (url: string): Verdict | undefined => (isSameUrl(url, after.url) ? after : audit.findPageByUrl(url));
  const detectedRegression = new RegressionDetector(snapshots, {
    audit,
    mapUrl: (url) => url,
    findPage,
  }).findRegression(snapshots[0]!);
  const regression = detectedRegression?.result === 'lost' ? detectedRegression : null;
  return regression || hasVerdictChanged(before, after) ? { before, after, regression } : null;
}
