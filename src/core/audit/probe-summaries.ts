import { getOrigin } from '../url/http-url.ts';
import type { Audit } from './audit.ts';
import { getFormReachability } from './form-reachability.ts';
import type { AttemptOutcome } from './probe/attempt-history.ts';
import type { FormProbePlanner } from './probe/form-probe-planner.ts';
import type { ProbeInput } from './probe/probe-inputs.ts';
import { replayProbes } from './probe/replay.ts';
import { areAllReachableLinksKnown, visitReachablePages } from './unlinked-pages.ts';

/** An input is reported as dropped once this many of its values, or all of them, left the results unchanged. */
const MIN_TESTED_VALUES = 3;

export type InputEffect = 'mattered' | 'dropped' | 'untested';

export interface ProbeSummary {
  submissions: number;
  inputs: { name: string; label: string; effect: InputEffect }[];
  words: { word: string; outcome: AttemptOutcome; gain: number }[];
  /** The cumulative number of new results after each submission: the links of the result pages, or else their rows. */
  growth: number[];
  /** The cumulative number of `pages` after each submission. */
  pageGrowth: number[];
  /**
   * The URLs found through this form that are indexable or undetermined, and unreachable through known links and
   * sitemaps.
   */
  pages: string[];
  /** True if the link graph is complete, so `pages` are reachable only through a form. */
  only: boolean;
}

function getInputEffect({ attempts }: FormProbePlanner, { name, values }: ProbeInput): InputEffect {
  if (attempts.informativeInputs.has(name)) return 'mattered';
  const testAttempts = attempts.all.slice(
    attempts.baselineAttempt ? attempts.all.indexOf(attempts.baselineAttempt) : 0,
  );
  const triedValues = new Set(
    testAttempts
      .filter(({ overrides, result }) => result && Object.hasOwn(overrides, name))
      .map(({ overrides }) => overrides[name]),
  );
  // Until a query returns records, every value must be tried, because any remaining value may return some.
  const requiredValueCount = Math.min(
    attempts.baselineAttempt ? MIN_TESTED_VALUES : Infinity,
    values.length || Infinity,
  );
  return triedValues.size >= requiredValueCount ? 'dropped' : 'untested';
}

/** Returns, for each submission, the form-only URLs that no earlier submission led to. */
function findFormOnlyPages(audit: Audit, { attempts }: FormProbePlanner): string[][] {
  const { resultPageIds, recordPageIds } = getFormReachability(audit);
  const visited = new Uint8Array(audit.site.urls.length);
  return attempts.all.map(({ submission }) =>
    submission.storedUrls
      .flatMap((url) => audit.findPageByUrl(url) ?? [])
      .flatMap((result) =>
        visitReachablePages(
          audit,
          result,
          visited,
          ({ id }, isFollowed) => isFollowed && (resultPageIds.has(id) || recordPageIds.has(id)),
        ),
      )
      .filter(({ id, index, crawl }) => recordPageIds.has(id) && index !== 'no' && crawl !== 'no')
      .map(({ url }) => url),
  );
}

function summarizeProbe(audit: Audit, probe: FormProbePlanner): ProbeSummary {
  const { inputs, attempts } = probe;
  const textInputs = inputs.filter(({ kind }) => kind === 'text');
  const pagesBySubmission = findFormOnlyPages(audit, probe);
  let totalGain = 0;
  let totalPageCount = 0;
  return {
    submissions: attempts.all.length,
    inputs: inputs.map((input) => ({ name: input.name, label: input.label, effect: getInputEffect(probe, input) })),
    words: attempts.all.flatMap(({ overrides, outcome, gain }) => {
      const word = textInputs
        .flatMap(({ name }) => (Object.hasOwn(overrides, name) && overrides[name]) || [])
        .join(', ');
      return word && outcome !== 'calibration' ? [{ word, outcome, gain }] : [];
    }),
    growth: attempts.all.map(({ gain }) => (totalGain += gain)),
    pageGrowth: pagesBySubmission.map(({ length }) => (totalPageCount += length)),
    pages: pagesBySubmission.flat().sort(),
    // The link graph is incomplete if the crawl never fetched the home page.
    only:
      areAllReachableLinksKnown(audit) &&
      Boolean(audit.findPageByUrl(`${getOrigin(audit.view.resolvedStartUrl)}/`)?.record),
  };
}

const summaryCache = new WeakMap<Audit, Map<string, ProbeSummary | null>>();

/**
 * Returns the probe summaries by form key. The value is null if the form was no longer available when its probe
 * started.
 */
export const getProbeSummaries = (audit: Audit): Map<string, ProbeSummary | null> =>
  summaryCache.getOrInsertComputed(
    audit,
    () =>
      new Map(
        [...replayProbes(audit.site.probeSteps)].map(([key, probe]) => [key, probe && summarizeProbe(audit, probe)]),
      ),
  );
