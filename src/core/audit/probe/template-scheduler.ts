import { getOverridesKey, getOwnValue, type InputOverrides } from '../../model/probe-steps.ts';
import type { AttemptHistory, ProbeAttempt } from './attempt-history.ts';
import { orderByBisection, type ProbeInput } from './probe-inputs.ts';

export const MAX_COMBINED_INPUTS = 3;
/**
 * The number of consecutive submissions without new records after which a template is abandoned. Each success raises
 * the threshold.
 */
const UNPRODUCTIVE_STREAK_THRESHOLD = 6;
/**
 * Most combinations of dependent menus are empty, so an empty result adds less to the streak than a repeated result.
 */
const EMPTY_RESULT_WEIGHT = 0.2;
const SMOOTHING_FACTOR = 0.25;

/** A set of inputs that are varied together. */
interface QueryTemplate {
  /** Functions that generate candidate queries. Each is removed when it has no usable candidate left. */
  candidateGenerators: (() => Iterable<InputOverrides>)[];
  /** The exponential moving average of new records per submission; null until the template is tried. */
  averageGain: number | null;
  successCount: number;
  unproductiveStreak: number;
}

const getTemplateKey = (names: string[]): string => JSON.stringify(names.toSorted());

/** Allocates submissions to the combination of informative inputs with the highest recent gain. */
export class TemplateScheduler {
  readonly #inputs: ProbeInput[];
  readonly #attempts: AttemptHistory;
  readonly #getKeywords: (input: ProbeInput) => Iterable<string>;
  readonly #templates = new Map<string, QueryTemplate>();
  readonly #generatorKeys = new Set<string>();
  readonly #informativeCountByAttempt = new Map<ProbeAttempt, number>();

  constructor(inputs: ProbeInput[], attempts: AttemptHistory, getKeywords: (input: ProbeInput) => Iterable<string>) {
    this.#inputs = inputs;
    this.#attempts = attempts;
    this.#getKeywords = getKeywords;
  }

  recordAttempt({ overrides, gain, outcome }: ProbeAttempt): void {
    const template = this.#getOrCreateTemplate(Object.keys(overrides));
    template.averageGain =
      template.averageGain === null ? gain : template.averageGain + SMOOTHING_FACTOR * (gain - template.averageGain);
    template.successCount += Number(gain > 0);
    template.unproductiveStreak =
      gain > 0 ? 0 : template.unproductiveStreak + (outcome === 'empty' ? EMPTY_RESULT_WEIGHT : 1);
  }

  getNextOverrides(canSubmit: (overrides: InputOverrides) => boolean): InputOverrides | null {
    for (const attempt of this.#attempts.all) this.#expandAttempt(attempt);
    const activeTemplates = [...this.#templates.values()].filter(
      ({ unproductiveStreak, successCount }) => unproductiveStreak < UNPRODUCTIVE_STREAK_THRESHOLD + successCount / 4,
    );
    // The expected gain of an untried template is half of the baseline attempt's record count.
    const defaultGain = this.#attempts.baselineAttempt
      ? this.#attempts.countRecords(this.#attempts.baselineAttempt) / 2
      : 0;
    for (const { candidateGenerators } of activeTemplates.sort(
      (a, b) => (b.averageGain ?? defaultGain) - (a.averageGain ?? defaultGain),
    )) {
      for (; candidateGenerators.length > 0; candidateGenerators.shift()) {
        for (const overrides of candidateGenerators[0]!())
          if (!this.#attempts.isQueryCovered(overrides) && canSubmit(overrides)) return overrides;
      }
    }
    return null;
  }

  /**
   * Derives candidates from an `attempt` that returned records: other values of its inputs and, if its results may be
   * truncated, one more input.
   */
  #expandAttempt(attempt: ProbeAttempt): void {
    const attempts = this.#attempts;
    if (
      attempts.countRecords(attempt) === 0 ||
      this.#informativeCountByAttempt.get(attempt) === attempts.informativeInputs.size
    )
      return;
    this.#informativeCountByAttempt.set(attempt, attempts.informativeInputs.size);
    const names = Object.keys(attempt.overrides);
    const isActiveInput = (name: string): boolean =>
      attempts.informativeInputs.has(name) || Object.hasOwn(attempts.baselineAttempt!.overrides, name);
    if (!names.every(isActiveInput)) return;
    for (const input of this.#inputs) {
      const isSet = names.includes(input.name);
      const dependentValues = getOwnValue(attempt.submission.dependentOptions, input.name);
      if (!isSet && names.length >= MAX_COMBINED_INPUTS) continue;
      if (dependentValues)
        this.#addCandidateGenerator(attempt.overrides, input, () => dependentValues, 'dependent-options');
      if (!isActiveInput(input.name)) continue;
      if (input.kind === 'text' && attempt !== attempts.baselineAttempt) continue;
      if (!isSet && input.isFilter && attempt !== attempts.baselineAttempt && !attempts.isPageFull(attempt)) continue;
      this.#addCandidateGenerator(
        attempt.overrides,
        input,
        () => (input.kind === 'text' ? this.#getKeywords(input) : orderByBisection(input.values)),
        'input-values',
      );
    }
  }

  #addCandidateGenerator(
    baseOverrides: InputOverrides,
    { name }: ProbeInput,
    getValues: () => Iterable<string | null>,
    valueSource: string,
  ): void {
    const key = valueSource + getOverridesKey({ ...baseOverrides, [name]: '\0' });
    if (this.#generatorKeys.has(key)) return;
    this.#generatorKeys.add(key);
    this.#getOrCreateTemplate(Object.keys({ ...baseOverrides, [name]: null })).candidateGenerators.push(() =>
      Iterator.from(getValues()).map((value) => ({ ...baseOverrides, [name]: value })),
    );
  }

  #getOrCreateTemplate(names: string[]): QueryTemplate {
    return this.#templates.getOrInsertComputed(getTemplateKey(names), () => ({
      candidateGenerators: [],
      averageGain: null,
      successCount: 0,
      unproductiveStreak: 0,
    }));
  }
}
