import type { Audit, AuditedPage } from '../audit/audit.ts';
import { addThousandsSeparators } from '../text/text-format.ts';
import { getPageLabel, isResourceFile, type StatusLevel } from './labels.ts';

/** Every URL of an audit has exactly one outcome. */
const INDEX_OUTCOMES = ['indexed', 'skipped', 'resource', 'not-crawled', 'unknown'] as const;
export type IndexOutcome = (typeof INDEX_OUTCOMES)[number];

const OUTCOME_STYLES: Record<IndexOutcome, [label: string, statusLevel: StatusLevel]> = {
  indexed: ['Indexable', 'good'],
  skipped: ['Non-indexable', 'skipped'],
  resource: ['Files', 'skipped'],
  'not-crawled': ['Not crawled', 'unknown'],
  unknown: ['Unknown', 'unknown'],
};

export interface PageGroup {
  label: string;
  pages: AuditedPage[];
}

export interface OutcomeSummary extends PageGroup {
  outcome: IndexOutcome;
  statusLevel: StatusLevel;
  /** The pages by their label, largest group first. Empty for indexable pages. */
  causes: PageGroup[];
}

export function getIndexOutcome(page: AuditedPage): IndexOutcome {
  if (page.index === 'yes') return 'indexed';
  if (page.index === 'no' || page.crawl === 'no') return 'skipped';
  if (page.reason === 'not-fetched') return 'not-crawled';
  return isResourceFile(page) ? 'resource' : 'unknown';
}

const groupPagesByLabel = (pages: AuditedPage[]): PageGroup[] =>
  Array.from(Map.groupBy(pages, getPageLabel), ([label, groupPages]) => ({ label, pages: groupPages })).sort(
    (a, b) => b.pages.length - a.pages.length,
  );

/** Returns the indexable pages, the non-indexable pages, and then each other outcome that occurs. */
export function summarizeOutcomes(audit: Audit): [indexed: OutcomeSummary, ...others: OutcomeSummary[]] {
  const pagesByOutcome = Object.groupBy(audit.pages, getIndexOutcome);
  const summarize = (outcome: IndexOutcome): OutcomeSummary => {
    const pages = pagesByOutcome[outcome] ?? [];
    const [label, statusLevel] = OUTCOME_STYLES[outcome];
    return { outcome, label, statusLevel, pages, causes: outcome === 'indexed' ? [] : groupPagesByLabel(pages) };
  };
  const otherOutcomes = INDEX_OUTCOMES.slice(1).filter((outcome) => outcome === 'skipped' || outcome in pagesByOutcome);
  return [summarize('indexed'), ...otherOutcomes.map(summarize)];
}

/** Returns counts that add up to the number of URLs, such as "12 indexable, 3 non-indexable, 1 file". */
export const formatOutcomeCounts = (summaries: OutcomeSummary[]): string =>
  summaries
    .map(({ outcome, label, pages: { length } }) => {
      const noun = outcome === 'resource' && length === 1 ? 'file' : label.toLowerCase();
      return `${addThousandsSeparators(length)} ${noun}`;
    })
    .join(', ');
