import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { SKETCH_SIZE } from '../parsers/html/prose-sketch.ts';
import { getPathAndQuery } from '../url/http-url.ts';
import type { ContentPage } from './content-pages.ts';
import { getMaxSketchSample } from './prose-overlap.ts';

/**
 * A sample that occurs on more pages than this belongs to the template or to a large cluster. The limit also bounds the
 * number of compared pairs.
 */
const MAX_PAGES_PER_SAMPLE = 10;
const MIN_SAMPLE_COUNT = 24;
const MIN_PROSE_LENGTH = 300;
const MIN_SIMILARITY = 0.85;

/** Returns true if the page has enough prose to compare. A link listing is excluded, whatever its introductory text. */
export const hasComparableProse = ({ proseLength, textLength }: HtmlRecord): boolean =>
  proseLength >= Math.max(MIN_PROSE_LENGTH, textLength / 3);

const isProsePage = ({ record }: ContentPage): boolean => hasComparableProse(record.html);

const getMaxSample = ({ record }: ContentPage): number => getMaxSketchSample(record.html);

/** The number of counter buckets per sample, large enough to make collisions rare. */
const BUCKETS_PER_SAMPLE = 16;

/**
 * Removes nearly all samples that occur in only one of `sketches`. They are the majority and would require a very large
 * Map.
 */
function removeSingletonSamples(sketches: number[][]): number[][] {
  const counts = new Uint8ClampedArray(sketches.length * SKETCH_SIZE * BUCKETS_PER_SAMPLE);
  for (const sketch of sketches) for (const sample of sketch) counts[sample % counts.length]!++;
  return sketches.map((sketch) => sketch.filter((sample) => counts[sample % counts.length]! > 1));
}

/**
 * Returns true if the prose of `page` and `otherPage` is nearly equal, excluding the site's template. The template is
 * the prose that also occurs in `homePage`.
 */
function isSameCluster(page: ContentPage, otherPage: ContentPage, homePage: ContentPage | undefined): boolean {
  const getSamples = ({ record }: ContentPage, maxSample: number): Set<number> =>
    new Set(record.html.proseSketch.filter((sample) => sample <= maxSample));
  const maxSample = Math.min(getMaxSample(page), getMaxSample(otherPage));
  const [pageSamples, otherSamples] = [getSamples(page, maxSample), getSamples(otherPage, maxSample)];
  const [sharedSamples, allSamples] = [pageSamples.intersection(otherSamples), pageSamples.union(otherSamples)];
  if (sharedSamples.size < MIN_SAMPLE_COUNT || sharedSamples.size / allSamples.size < MIN_SIMILARITY) return false;
  if (!homePage) return true;
  const homeSamples = getSamples(homePage, maxSample);
  const countNonTemplateSamples = (samples: Set<number>): number =>
    [...samples.difference(homeSamples)].filter((sample) => sample <= getMaxSample(homePage)).length;
  return (
    sharedSamples.isDisjointFrom(homeSamples) ||
    countNonTemplateSamples(sharedSamples) >= MIN_SIMILARITY * Math.max(1, countNonTemplateSamples(allSamples))
  );
}

/**
 * Returns a function that receives pages in order and returns the leader (first page) of the cluster that each page
 * joins. Only leaders are indexed, at most `MAX_PAGES_PER_SAMPLE` per sample, so the work per page is bounded.
 */
function createClusterFinder(homePage: ContentPage | undefined): (page: ContentPage) => ContentPage | undefined {
  const leadersBySample = new Map<number, ContentPage[]>();
  return (page) => {
    const leaderLists = page.record.html.proseSketch.map((sample) =>
      leadersBySample.getOrInsertComputed(sample, () => []),
    );
    const sharedCounts = new Map<ContentPage, number>();
    for (const leader of leaderLists.flat()) sharedCounts.set(leader, (sharedCounts.get(leader) ?? 0) + 1);
    const [candidate] = [...sharedCounts].sort(([, firstCount], [, secondCount]) => secondCount - firstCount)[0] ?? [];
    if (candidate && isSameCluster(page, candidate, homePage)) return candidate;
    for (const leaders of leaderLists) if (leaders.length < MAX_PAGES_PER_SAMPLE) leaders.push(page);
    return undefined;
  };
}

/**
 * Pairs each page with the first preceding page whose non-template prose is nearly equal. `pages` must contain no exact
 * duplicates.
 */
export function findNearDuplicates(pages: ContentPage[]): [page: ContentPage, originalPage: ContentPage][] {
  const sketches = pages.map(({ record }) => record.html.proseSketch);
  const repeatedSamples = removeSingletonSamples(sketches);
  const pageIndexesBySample = new Map<number, number[]>();
  repeatedSamples.forEach((samples, index) => {
    for (const sample of samples) pageIndexesBySample.getOrInsertComputed(sample, () => []).push(index);
  });
  const maxPageCount = Math.min(MAX_PAGES_PER_SAMPLE, pages.length - 1);
  const isDistinctiveSample = (sample: number): boolean =>
    (pageIndexesBySample.get(sample)?.length ?? 1) <= maxPageCount;

  function isSimilarPage(firstIndex: number, secondIndex: number, sharedCount: number): boolean {
    if (sharedCount < MIN_SAMPLE_COUNT || !isProsePage(pages[secondIndex]!)) return false;
    const maxSample = Math.min(getMaxSample(pages[firstIndex]!), getMaxSample(pages[secondIndex]!));
    const comparableCount = [...sketches[firstIndex]!, ...sketches[secondIndex]!].filter(
      (sample) => sample <= maxSample && isDistinctiveSample(sample),
    ).length;
    return sharedCount / (comparableCount - sharedCount) >= MIN_SIMILARITY;
  }

  // If the crawl has no home page, only prose that occurs on every page is classified as template prose.
  const findCluster = createClusterFinder(pages.find(({ url }) => getPathAndQuery(url) === '/'));
  const isClusterSample = (sample: number): boolean =>
    !isDistinctiveSample(sample) && pageIndexesBySample.get(sample)!.length < pages.length;

  return pages.flatMap((page, index) => {
    if (!isProsePage(page) || repeatedSamples[index]!.length < MIN_SAMPLE_COUNT) return [];
    const sharedCountByIndex = new Map<number, number>();
    for (const sample of repeatedSamples[index]!.filter(isDistinctiveSample)) {
      for (const otherIndex of pageIndexesBySample.get(sample)!)
        if (otherIndex < index) sharedCountByIndex.set(otherIndex, (sharedCountByIndex.get(otherIndex) ?? 0) + 1);
    }
    const matchingIndexes = [...sharedCountByIndex]
      .filter(([otherIndex, count]) => isSimilarPage(index, otherIndex, count))
      .map(([otherIndex]) => otherIndex);
    if (matchingIndexes.length > 0) return [[page, pages[Math.min(...matchingIndexes)]!]];
    const leader =
      repeatedSamples[index]!.filter(isClusterSample).length >= MIN_SAMPLE_COUNT ? findCluster(page) : undefined;
    return leader ? [[page, leader]] : [];
  });
}
