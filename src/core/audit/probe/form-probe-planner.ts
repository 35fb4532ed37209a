import { getOwnValue, type InputOverrides, type ProbeStart, type ProbeSubmission } from '../../model/probe-steps.ts';
import type { FormRecord } from '../../parsers/forms/form-record.ts';
import { AttemptHistory, type AttemptOutcome, type ProbeAttempt } from './attempt-history.ts';
import { KeywordSelector } from './keyword-selector.ts';
import { buildProbeUrl, getProbeInputs, orderByBisection, type ProbeInput } from './probe-inputs.ts';
import { ResultAnalyzer } from './result-analyzer.ts';
import { MAX_COMBINED_INPUTS, TemplateScheduler } from './template-scheduler.ts';

/** The number of values that must all leave the results unchanged before an input is dropped. */
const TEST_VALUE_COUNT = 3;
/**
 * The maximum number of queries per input kind until one returns records. The `text` limit is higher, because seed
 * keywords often match nothing.
 */
const SEARCH_ATTEMPTS_BY_KIND = { menu: 8, typed: 8, text: 12 };
/** The number of consecutive submissions with an error or a challenge after which probing of the form stops. */
const MAX_CONSECUTIVE_FAILURES = 4;

export interface NextSubmission {
  overrides: InputOverrides;
  url: string;
}

/**
 * Selects the queries to submit to one form, following Madhavan et al., "Google's Deep-Web Crawl" (2008): each input is
 * tested separately, and only inputs that change the results are combined. Makes no requests; replaying the submissions
 * in order rebuilds all of its state.
 */
export class FormProbePlanner {
  readonly form: FormRecord;
  readonly inputs: ProbeInput[];
  readonly attempts: AttemptHistory;
  readonly #resultAnalyzer: ResultAnalyzer;
  readonly #keywordSelectors: Map<string, KeywordSelector>;
  readonly #templateScheduler: TemplateScheduler;
  #isCalibrated = false;

  constructor(probeStart: ProbeStart, form: FormRecord) {
    this.form = form;
    this.inputs = getProbeInputs(form, probeStart.startedAt);
    this.#resultAnalyzer = new ResultAnalyzer(probeStart);
    this.attempts = new AttemptHistory(this.inputs, this.#resultAnalyzer);
    this.#keywordSelectors = new Map(
      this.inputs
        .filter(({ kind }) => kind === 'text')
        .map(({ name }) => [name, new KeywordSelector(probeStart.seedKeywords)]),
    );
    this.#templateScheduler = new TemplateScheduler(this.inputs, this.attempts, (input) =>
      this.#keywordSelectors.get(input.name)!.rankKeywords(),
    );
  }

  get hasReachedFailureLimit(): boolean {
    return (
      this.attempts.all.slice(-MAX_CONSECUTIVE_FAILURES).filter(({ outcome }) => outcome === 'failed').length ===
      MAX_CONSECUTIVE_FAILURES
    );
  }

  /**
   * Returns the next submission, or null if the probe is finished. Every candidate URL is checked with `canRequest`.
   */
  getNextSubmission(canRequest: (url: string) => boolean): NextSubmission | null {
    if (this.hasReachedFailureLimit) return null;
    const canSubmit = (overrides: InputOverrides): boolean => {
      const url = this.attempts.has(overrides) ? null : buildProbeUrl(this.form, overrides);
      return url !== null && canRequest(url);
    };
    const lastAttempt = this.attempts.all.at(-1);
    // Submit the first successful query twice: the differences between the two responses identify ads and timestamps.
    const calibrationOverrides =
      lastAttempt?.outcome === 'calibration' && canSubmit(lastAttempt.overrides) ? lastAttempt.overrides : null;
    const overrides =
      calibrationOverrides ??
      (this.attempts.baselineAttempt ? this.#generateTestQueries() : this.#generateSearchQueries()).find(canSubmit) ??
      this.#templateScheduler.getNextOverrides(canSubmit);
    return overrides && { overrides, url: buildProbeUrl(this.form, overrides)! };
  }

  recordSubmission(submission: ProbeSubmission): ProbeAttempt {
    const { overrides, isSuccessful } = submission;
    const lastAttempt = this.attempts.all.at(-1);
    if (isSuccessful && lastAttempt?.outcome === 'calibration' && lastAttempt.submission.url === submission.url) {
      this.#resultAnalyzer.calibrateNoise(lastAttempt.submission, submission);
      this.#isCalibrated = true;
    }
    const isBlank = submission.links.length + submission.texts.length === 0;
    const result =
      isSuccessful && (this.#isCalibrated || isBlank) ? this.#resultAnalyzer.extractResult(submission) : null;
    const { records = [], texts = [], areLinks = false } = result ? this.#resultAnalyzer.addResultPage(result) : {};
    const gain = areLinks ? records.filter((link) => submission.newLinks.includes(link)).length : records.length;
    const recordCount = result ? this.#resultAnalyzer.countRecords(result) : 0;
    const outcome: AttemptOutcome = !isSuccessful
      ? 'failed'
      : !result
        ? 'calibration'
        : records.length > 0
          ? 'new'
          : recordCount > 0
            ? 'repeated'
            : 'empty';
    const attempt = { submission, overrides, result, outcome, gain };
    this.attempts.addAttempt(attempt);
    if (outcome === 'calibration') return attempt;
    this.#templateScheduler.recordAttempt(attempt);
    for (const [name, keywordSelector] of this.#keywordSelectors) {
      const keyword = getOwnValue(overrides, name);
      if (keyword) keywordSelector.markKeywordAttempted(keyword, this.attempts.isPageFull(attempt));
      keywordSelector.collectKeywords(texts);
    }
    return attempt;
  }

  #getCandidateValues(input: ProbeInput): IteratorObject<string | null> {
    return input.kind === 'text'
      ? this.#keywordSelectors.get(input.name)!.rankKeywords()
      : orderByBisection(input.values).values();
  }

  /** Counts the non-calibration attempts, from `startIndex` on, that set the input `name`. */
  #countAttemptsWithInput(name: string, startIndex = 0): number {
    return this.attempts.all
      .slice(startIndex)
      .filter(({ overrides, outcome }) => Object.hasOwn(overrides, name) && outcome !== 'calibration').length;
  }

  /**
   * Yields the queries to try until one returns records: the defaults, each input separately, and then several inputs
   * combined.
   */
  *#generateSearchQueries(): Generator<InputOverrides> {
    const getOverridesAtIndex = (inputs: ProbeInput[], index: number): InputOverrides =>
      Object.fromEntries(
        inputs.flatMap((input) => {
          const values = this.#getCandidateValues(input)
            .take(input.kind === 'text' ? 1 : index + 1)
            .toArray();
          return values.length > 0 ? [[input.name, values[index % values.length]!]] : [];
        }),
      );
    const requiredInputs = this.inputs.filter(({ isValueRequired }) => isValueRequired);
    const attemptCount = this.attempts.all.length;
    if (requiredInputs.length === 0) yield {};
    for (let iteration = 0; iteration < SEARCH_ATTEMPTS_BY_KIND.text; iteration++) {
      for (const input of this.inputs) {
        if (iteration >= SEARCH_ATTEMPTS_BY_KIND[input.kind] || this.#countAttemptsWithInput(input.name) > iteration)
          continue;
        for (const value of this.#getCandidateValues(input))
          yield { ...getOverridesAtIndex(requiredInputs, iteration), [input.name]: value };
      }
    }
    const combinedInputs = this.inputs.filter(({ isFilter }) => isFilter).slice(0, MAX_COMBINED_INPUTS);
    const maxSingleInputAttempts = this.inputs.reduce((sum, { kind }) => sum + SEARCH_ATTEMPTS_BY_KIND[kind], 2);
    if (combinedInputs.length < 2 || attemptCount >= maxSingleInputAttempts + SEARCH_ATTEMPTS_BY_KIND.text) return;
    for (let iteration = 0; iteration < SEARCH_ATTEMPTS_BY_KIND.text; iteration++)
      yield getOverridesAtIndex(combinedInputs, iteration);
  }

  /**
   * Yields variations of the first query that returned records, one input at a time, until each input is informative or
   * dropped.
   */
  *#generateTestQueries(): Generator<InputOverrides> {
    const baselineAttempt = this.attempts.baselineAttempt!;
    for (const input of this.inputs) {
      const testCount = this.#countAttemptsWithInput(input.name, this.attempts.all.indexOf(baselineAttempt) + 1);
      if (this.attempts.informativeInputs.has(input.name) || testCount >= TEST_VALUE_COUNT) continue;
      if (
        !Object.hasOwn(baselineAttempt.overrides, input.name) &&
        Object.keys(baselineAttempt.overrides).length >= MAX_COMBINED_INPUTS
      )
        continue;
      yield* this.#getCandidateValues(input).map((value) => ({ ...baselineAttempt.overrides, [input.name]: value }));
    }
  }
}
