import type { Audit } from '../audit/audit.ts';
import type { FormUrlPreview } from '../audit/form-preview.ts';
import { getFormReachability } from '../audit/form-reachability.ts';
import type { InputEffect, ProbeSummary } from '../audit/probe-summaries.ts';
import type { AttemptOutcome } from '../audit/probe/attempt-history.ts';
import { formatCount } from '../text/text-format.ts';

const MAX_DISPLAYED_URL_COUNT = 1e9;

export const INPUT_EFFECT_LABELS: Record<InputEffect, string> = {
  mattered: 'Mattered',
  dropped: 'Dropped',
  untested: 'Not yet tested',
};

export const PROBE_OUTCOME_LABELS: Record<AttemptOutcome, string> = {
  new: 'New results',
  repeated: 'Results seen before',
  empty: 'No results',
  failed: 'No usable response',
  calibration: 'Sent for comparison',
};

export const FORM_MISSING_MESSAGE =
  'Not probed: when its page was read again, the form was gone or no longer eligible.';

export const LINK_ADVICE =
  'Today’s Googlebot seldom submits forms. Link to the pages that you want found, or list them in a sitemap.';

export function describePreview({ urlCount, isLowerBound }: FormUrlPreview): string {
  if (urlCount === Infinity) return 'It can make endless URLs.';
  if (urlCount > MAX_DISPLAYED_URL_COUNT) return 'It can make over a billion URLs.';
  return `It can make ${isLowerBound ? 'at least ' : ''}${formatCount(urlCount, 'URL')}.`;
}

export function describeProbe({ submissions, pages, only }: ProbeSummary): string {
  const submissionClause = `After ${formatCount(submissions, 'submission')}`;
  if (pages.length === 0)
    return `${submissionClause}, it has led to no page beyond those that links and sitemaps give.`;
  const reachedClause = `${submissionClause}, ${formatCount(pages.length, 'page')} could be reached`;
  return only
    ? `${reachedClause} only through a form.`
    : `${reachedClause} through it. Not every link of the site was seen, so one may lead there too.`;
}

/** Returns one sentence per input effect, such as "Mattered: Kind, Words." */
export const describeInputs = ({ inputs }: ProbeSummary): string[] =>
  Array.from(
    Map.groupBy(inputs, ({ effect }) => effect),
    ([effect, groupInputs]) => `${INPUT_EFFECT_LABELS[effect]}: ${groupInputs.map(({ label }) => label).join(', ')}.`,
  );

/**
 * Describes how many of the report's URLs a crawler that submits no forms would miss. Returns null if there are no form
 * results.
 */
export function describeFormContribution(audit: Audit): string | null {
  const { resultPageIds, recordPageIds } = getFormReachability(audit);
  if (resultPageIds.size === 0) return null;
  return `The counts include ${formatCount(resultPageIds.size, 'result page')} of forms, and ${formatCount(recordPageIds.size, 'URL')} found through them.`;
}
