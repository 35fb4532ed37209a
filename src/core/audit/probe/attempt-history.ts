import { getOverridesKey, type InputOverrides, type ProbeSubmission } from '../../model/probe-steps.ts';
import type { ProbeInput } from './probe-inputs.ts';
import type { ProbeResultPage, ResultAnalyzer } from './result-analyzer.ts';

export type AttemptOutcome = 'new' | 'repeated' | 'empty' | 'failed' | 'calibration';

/** A submission with its evaluated result. */
export interface ProbeAttempt {
  submission: ProbeSubmission;
  overrides: InputOverrides;
  result: ProbeResultPage | null;
  outcome: AttemptOutcome;
  /** The number of new records that the submission added to the crawl. */
  gain: number;
}

const omitOverride = (overrides: InputOverrides, name: string): InputOverrides =>
  Object.fromEntries(Object.entries(overrides).filter(([key]) => key !== name));

/** Stores a form's probe attempts, and tracks which inputs affect the results. */
export class AttemptHistory {
  readonly all: ProbeAttempt[] = [];
  /** The names of the inputs that changed the returned records while all other inputs were equal. */
  readonly informativeInputs = new Set<string>();
  /** The first attempt that returned records. Inputs are tested by varying its overrides. */
  baselineAttempt: ProbeAttempt | null = null;
  readonly #inputs: ProbeInput[];
  readonly #resultAnalyzer: ResultAnalyzer;
  readonly #attemptsByOverrides = new Map<string, ProbeAttempt>();
  /** The first attempt for each pair of an input name and the overrides of the other inputs. */
  readonly #controlAttempts = new Map<string, ProbeAttempt>();
  #maxRecordCount = 0;

  constructor(inputs: ProbeInput[], resultAnalyzer: ResultAnalyzer) {
    this.#inputs = inputs;
    this.#resultAnalyzer = resultAnalyzer;
  }

  has(overrides: InputOverrides): boolean {
    return this.#attemptsByOverrides.has(getOverridesKey(overrides));
  }

  countRecords({ result }: ProbeAttempt): number {
    return result ? this.#resultAnalyzer.countRecords(result) : 0;
  }

  addAttempt(attempt: ProbeAttempt): void {
    this.all.push(attempt);
    const { overrides, result } = attempt;
    if (attempt.outcome === 'calibration') return;
    this.#attemptsByOverrides.set(getOverridesKey(overrides), attempt);
    if (!result) return;
    this.#maxRecordCount = Math.max(this.#maxRecordCount, this.countRecords(attempt));
    if (this.countRecords(attempt) > 0) this.baselineAttempt ??= attempt;
    for (const { name } of this.#inputs) {
      const controlAttempt = this.#controlAttempts.getOrInsert(
        `${name} ${getOverridesKey(omitOverride(overrides, name))}`,
        attempt,
      );
      if (!this.#resultAnalyzer.isSameResult(result, controlAttempt.result!)) this.informativeInputs.add(name);
    }
  }

  /**
   * Returns true if the results of `attempt` may be truncated at the site's page size, so a narrower query could return
   * other records.
   */
  isPageFull(attempt: ProbeAttempt): boolean {
    // Prefer the default query's page size, so that a page-size menu does not make every default-sized page look
    // partial.
    const defaultAttempt = this.#attemptsByOverrides.get(getOverridesKey({}));
    const isDefaultBroadest =
      defaultAttempt &&
      this.countRecords(defaultAttempt) > 0 &&
      this.#inputs.every(
        ({ name, isFilter }) =>
          isFilter || !this.informativeInputs.has(name) || this.#isPageSizeInput(name, defaultAttempt),
      );
    const pageSize = isDefaultBroadest ? this.countRecords(defaultAttempt) : this.#maxRecordCount;
    return this.countRecords(attempt) >= pageSize - Math.floor(pageSize / 20);
  }

  /** Returns true if a broader query returned untruncated results, so `overrides` cannot return new records. */
  isQueryCovered(overrides: InputOverrides): boolean {
    return this.#inputs.some(({ name, isFilter }) => {
      if (!isFilter || !Object.hasOwn(overrides, name) || Object.keys(overrides).length === 1) return false;
      const broaderAttempt = this.#attemptsByOverrides.get(getOverridesKey(omitOverride(overrides, name)));
      return broaderAttempt !== undefined && this.countRecords(broaderAttempt) > 0 && !this.isPageFull(broaderAttempt);
    });
  }

  /**
   * Returns true if every tried value of the input `name` returned a superset or a subset of the links of
   * `defaultAttempt`.
   */
  #isPageSizeInput(name: string, defaultAttempt: ProbeAttempt): boolean {
    const { links } = defaultAttempt.result!;
    const { values } = this.#inputs.find((input) => input.name === name)!;
    return values.every((value) => {
      const resultLinks = this.#attemptsByOverrides.get(getOverridesKey({ [name]: value }))?.result?.links;
      return !resultLinks || resultLinks.isSupersetOf(links) || resultLinks.isSubsetOf(links);
    });
  }
}
