/** One row of the results table. `ratio` is greater than 1 if Crawlsight outperforms the peer. */
export interface BenchmarkResult {
  description: string;
  result: string;
  peerResult?: string;
  ratio?: number;
}

export function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function measureDurationMs(operation: () => unknown): Promise<number> {
  const startTime = performance.now();
  await operation();
  return performance.now() - startTime;
}

/**
 * Runs `samplers` in round-robin order `roundCount` times, so that system load affects them equally. Returns the median
 * of each.
 */
export async function measureInterleavedMedians(
  roundCount: number,
  samplers: (() => number | Promise<number>)[],
): Promise<number[]> {
  const samples = samplers.map((): number[] => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, takeSample] of samplers.entries()) samples[index].push(await takeSample());
  }
  return samples.map(getMedian);
}

export const formatRoundedNumber = (value: number): string => Math.round(value).toLocaleString('en');
