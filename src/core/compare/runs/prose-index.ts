import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { SKETCH_RANGE, SKETCH_SIZE } from '../../parsers/html/prose-sketch.ts';
import type { Verdict } from '../../verdict/verdict.ts';

/** The minimum number of samples for a usable estimate. */
const MIN_SAMPLE_COUNT = 16;

/** Separates the unique prose of a page from template prose, using the sketch samples that `pages` share. */
export class ProseIndex {
  /** All samples of all pages, in ascending order. A Map of 640,000 numbers would be slower and larger. */
  readonly #samples: Int32Array;
  /**
   * The median of the sketches' maximum samples. A larger sample may appear unique even if it belongs to the template.
   */
  readonly #maxComparableSample: number;

  constructor(pages: Verdict[]) {
    const sketches = pages.flatMap(({ record }) => (record?.html ? [record.html.proseSketch] : []));
    this.#samples = new Int32Array(sketches.flat()).sort();
    const maxSamples = new Int32Array(sketches.map((sketch) => sketch[SKETCH_SIZE - 1] ?? SKETCH_RANGE)).sort();
    this.#maxComparableSample = maxSamples[(maxSamples.length - 1) >> 1] ?? SKETCH_RANGE;
  }

  /** Returns true if `sample` occurs in at least two of the pages. */
  isSharedSample(sample: number): boolean {
    const samples = this.#samples;
    let low = 0;
    for (let high = samples.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (samples[middle]! < sample) low = middle + 1;
      else high = middle;
    }
    return samples[low + 1] === sample;
  }

  /** Returns the samples of `html` that no other page has, and an estimate of the prose length that they represent. */
  measureUniqueProse({ proseSketch, proseLength }: HtmlRecord): { samples: number[]; length: number } {
    const comparableSamples = proseSketch.filter(
      (sample, index) => index < MIN_SAMPLE_COUNT || sample <= this.#maxComparableSample,
    );
    const samples = comparableSamples.filter((sample) => !this.isSharedSample(sample));
    return { samples, length: Math.round((proseLength * samples.length) / Math.max(1, comparableSamples.length)) };
  }
}
