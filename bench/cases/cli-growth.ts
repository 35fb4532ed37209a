import { createLargeSiteRoutes, MENU_LINK_COUNT } from '../../test/sites/large-site.ts';
import { startTestServer } from '../../test/sites/test-server.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';
import { BUILT_CLI_PATH, measureInterleavedCosts, measureProcessCost, type ProcessCost } from '../node-process.ts';

async function measureCrawlCost(pageCount: number): Promise<ProcessCost> {
  await using site = await startTestServer(createLargeSiteRoutes(pageCount));
  const cost = await measureProcessCost(
    BUILT_CLI_PATH,
    'crawl',
    site.origin,
    '--pace',
    'owner',
    '--max-pages',
    String(pageCount),
    '--render',
    'never',
  );
  // The two additional requests are for robots.txt and the sitemap.
  if (site.requests.length !== pageCount + 2)
    throw new Error(`${site.requests.length} requests for ${pageCount} pages`);
  return cost;
}

const formatCost = ({ ms, peakMb }: ProcessCost) => `${formatRoundedNumber(ms)} ms, ${formatRoundedNumber(peakMb)} MB`;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  const [smallSiteCost, largeSiteCost] = await measureInterleavedCosts(3, [
    () => measureCrawlCost(1000),
    () => measureCrawlCost(10_000),
  ]);
  yield {
    description: `Command-line crawl of 1,000 and 10,000 pages, with a ${MENU_LINK_COUNT}-link menu on each`,
    result:
      `${formatCost(smallSiteCost)}, then ${formatCost(largeSiteCost)}: ${(largeSiteCost.ms / smallSiteCost.ms).toFixed(1)} times the time ` +
      `and ${(largeSiteCost.peakMb / smallSiteCost.peakMb).toFixed(1)} times the memory`,
  };
}
