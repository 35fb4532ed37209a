import type { Report } from '../../src/core/formats/json-report.ts';
import { createLargeSiteRoutes } from '../../test/sites/large-site.ts';
import { startTestServer } from '../../test/sites/test-server.ts';
import { type BenchmarkResult, formatRoundedNumber, measureInterleavedMedians } from '../measure.ts';
import { countRenderedPages, CRAWLERS_BY_NAME } from '../rendering-crawlers.ts';
import { scaleCount } from '../scale.ts';
import { assertSameVerdicts } from '../verdict-comparison.ts';

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  const pageCount = scaleCount(1000);
  await using site = await startTestServer(createLargeSiteRoutes(pageCount));
  for (const [name, crawl] of Object.entries(CRAWLERS_BY_NAME)) {
    let firstReport: Report | undefined;
    const samplers = (['auto', 'never'] as const).map((renderMode) => async () => {
      const { ms, report } = await crawl(site.origin, renderMode);
      if (countRenderedPages(report) > 0) throw new Error('A page without scripts was rendered.');
      assertSameVerdicts(report, (firstReport ??= report));
      return ms;
    });
    const [autoMs, neverMs] = await measureInterleavedMedians(scaleCount(5), samplers);
    yield {
      description: `${name} crawl of ${formatRoundedNumber(pageCount)} pages without scripts`,
      result: `\`auto\`: ${formatRoundedNumber(autoMs)} ms`,
      peerResult: `\`never\`: ${formatRoundedNumber(neverMs)} ms`,
      ratio: neverMs / autoMs,
    };
  }
}
