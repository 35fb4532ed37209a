import type { FormRecord } from '../parsers/forms/form-record.ts';

/** The values that a submission sets, by input name. Other inputs keep their defaults; null unchecks a checkbox. */
export type InputOverrides = Record<string, string | null>;

/** The content of a page, reduced to the parts that distinguish one result page from another. */
export interface ProbeContent {
  /** The on-site links, with echoed query parameters removed. Links to the form's own result URLs are excluded. */
  links: string[];
  /** The text blocks in lower case, with the query's words and clock times removed. */
  texts: string[];
}

/** The first step of a probe: the form and the content of its page, from a request without cookies. */
export interface ProbeStart extends ProbeContent {
  kind: 'opening';
  /** The form's key, as returned by `getFormKey`. */
  key: string;
  pageUrl: string;
  /** Null if the page no longer contains the form, or the form is no longer eligible. */
  form: FormRecord | null;
  /** Words from the site that are used as the first values of a text box. */
  seedKeywords: string[];
  startedAt: number;
}

export interface ProbeSubmission extends ProbeContent {
  kind: 'submission';
  key: string;
  url: string;
  overrides: InputOverrides;
  /** True if the response was a comparable page, not an error or a challenge. */
  isSuccessful: boolean;
  /** True if the crawl's bot could index the response, even if the response was discarded. */
  isIndexable: boolean;
  /** The elements of `links` that the crawl had not discovered before. */
  newLinks: string[];
  /** Options that the form has on the result page but not on the original page, such as those of a dependent menu. */
  dependentOptions: Record<string, string[]>;
  /** The URLs stored as pages: the redirect hops and the result page. Empty if the response was discarded. */
  storedUrls: string[];
}

/** Why a probe is incomplete: the submission budget, repeated server errors, or the depth limit. */
export type ProbeIncompleteReason = 'submissions' | 'form-errors' | 'too-deep';

/** The last step of a probe. A crawl that continues with a larger budget may resume the probe. */
export interface ProbeEnd {
  kind: 'ending';
  key: string;
  /** Null if the probe had no more queries to submit. */
  incompleteReason: ProbeIncompleteReason | null;
}

/** A JSON-serializable probe step. Replaying a form's steps in order rebuilds its `FormProbePlanner`. */
export type ProbeStep = ProbeStart | ProbeSubmission | ProbeEnd;

/**
 * Returns the reason for each incomplete probe. A probe without a `ProbeEnd` step was stopped, and counts as
 * `submissions`.
 */
export function getProbeIncompleteReasons(steps: readonly ProbeStep[]): ProbeIncompleteReason[] {
  const lastSteps = new Map(steps.map((step) => [step.key, step]));
  return [...lastSteps.values()].flatMap((step) =>
    step.kind === 'ending' ? (step.incompleteReason ?? []) : 'submissions',
  );
}

/** Returns the own property `name` of `record`, or undefined. A form field may be named `constructor`. */
export const getOwnValue = <Value>(record: Record<string, Value>, name: string): Value | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

export const getOverridesKey = (overrides: InputOverrides): string =>
  JSON.stringify(Object.entries(overrides).sort(([a], [b]) => (a < b ? -1 : 1)));
