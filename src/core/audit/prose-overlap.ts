import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { SKETCH_RANGE, SKETCH_SIZE } from '../parsers/html/prose-sketch.ts';

/** Fewer comparable samples than this give no usable estimate. */
const MIN_SAMPLE_COUNT = 12;

/** Returns the value up to which `proseSketch` contains every hash of the prose. */
export const getMaxSketchSample = ({ proseSketch }: HtmlRecord): number => proseSketch[SKETCH_SIZE - 1] ?? SKETCH_RANGE;

/** Estimates the share of the prose of `html` that also occurs in `otherHtml`. Returns null if there is too little. */
export function estimateProseOverlap(html: HtmlRecord, otherHtml: HtmlRecord): number | null {
  const maxSample = getMaxSketchSample(otherHtml);
  const samples = new Set(html.proseSketch.filter((sample) => sample <= maxSample));
  if (samples.size < MIN_SAMPLE_COUNT) return null;
  return samples.intersection(new Set(otherHtml.proseSketch)).size / samples.size;
}
