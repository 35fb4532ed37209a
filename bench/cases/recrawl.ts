import { launchExtension } from '../../test/browser/harness.ts';
import { runCrawlAndOpenReport, runRecrawl } from '../../test/browser/report-harness.ts';
import { type RouteHandler, serveDirectory } from '../../test/sites/test-server.ts';
import { TUNING_MANUALS } from '../manuals.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using harness = await launchExtension();
  await using site = await serveDirectory(TUNING_MANUALS['python3.11-doc']);
  const serveFile = site.routes['*'] as RouteHandler;
  const ignoreRange: RouteHandler = (request, response) =>
    serveFile({ ...request, headers: { ...request.headers, range: undefined } }, response);
  const tab = await runCrawlAndOpenReport(harness, site.origin, { maxPages: 1000, render: 'never' });
  const [firstBytes, firstRequestCount] = [site.getBytesSent(), site.requests.length];
  for (const [serverBehavior, route] of Object.entries({ 'serves ranges': serveFile, 'ignores ranges': ignoreRange })) {
    site.routes['*'] = route;
    const [bytesBefore, requestCountBefore] = [site.getBytesSent(), site.requests.length];
    await runRecrawl(tab, 'Quick re-crawl');
    const recrawlBytes = site.getBytesSent() - bytesBefore;
    yield {
      description: `Bytes served to a quick re-crawl of an unchanged python3.11-doc, headers included; the server ${serverBehavior}`,
      result:
        `${((100 * recrawlBytes) / firstBytes).toFixed(2)}%: ${formatRoundedNumber(recrawlBytes)} in ${site.requests.length - requestCountBefore} requests, ` +
        `after ${formatRoundedNumber(firstBytes)} in ${firstRequestCount}`,
    };
  }
}
