import { startReactRouterSite } from '../../test/real-sites/react-router-site.ts';
import { type BenchmarkResult, formatRoundedNumber, getMedian } from '../measure.ts';
import { readProcessTreeMb } from '../process-tree.ts';
import { assertAllPagesRendered, CRAWLERS_BY_NAME } from '../rendering-crawlers.ts';
import { scaleCount } from '../scale.ts';

const SAMPLE_INTERVAL_MS = 500;
const SEGMENT_COUNT = 4;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  for (const [name, crawl] of Object.entries(CRAWLERS_BY_NAME)) {
    // With its other pages, the site has a little over 2,000.
    await using site = await startReactRouterSite(scaleCount(1820));
    // A render makes one data request, so their number measures the progress.
    const countDataRequests = () => site.requests.filter(({ path }) => path.startsWith('/api/')).length;
    const samples: { requestCount: number; megabytes: number }[] = [];
    using timers = new DisposableStack();
    const { report } = await crawl(site.origin, 'always', (pid) => {
      const takeSample = () => samples.push({ requestCount: countDataRequests(), megabytes: readProcessTreeMb(pid) });
      timers.use(setInterval(takeSample, SAMPLE_INTERVAL_MS));
    });
    assertAllPagesRendered(report);

    // Samples from before the first render and after the last would include the browser's start and exit.
    const totalRequestCount = countDataRequests();
    const segments = Map.groupBy(
      samples.filter(({ requestCount }) => requestCount > 0 && requestCount < totalRequestCount),
      ({ requestCount }) => Math.floor((SEGMENT_COUNT * requestCount) / totalRequestCount),
    );
    const medians = [...segments.values()].map((segment) => getMedian(segment.map(({ megabytes }) => megabytes)));
    const peakMb = Math.max(...samples.map(({ megabytes }) => megabytes));
    yield {
      description: `${name} crawl, ${formatRoundedNumber(report.pages.length)} renders: memory of all processes in each quarter`,
      result: `${medians.map(formatRoundedNumber).join(', ')} MB; peak ${formatRoundedNumber(peakMb)} MB`,
    };
  }
}
