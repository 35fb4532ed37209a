import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RATE_LIMITS_BY_PRESET } from '../src/crawler/throttle/rate-limiter.ts';
import { createTypedResponse, type Routes, startTestServer } from '../test/sites/test-server.ts';
import { type BenchmarkResult, formatRoundedNumber } from './measure.ts';
import { BUILT_CLI_PATH, measureInterleavedCosts, measureProcessCost, type ProcessCost } from './node-process.ts';

const PEER_SCRIPTS = { linkinator: 'linkinator-crawl.ts', Crawlee: 'crawlee-crawl.ts' };

/**
 * Returns routes that serve the HTML files in `directory` from memory, so that server time does not affect the
 * measurement.
 */
export function loadHtmlRoutes(directory: string): Routes {
  const routes: Routes = {};
  for (const file of globSync('**/*.html', { cwd: directory })) {
    if (!statSync(join(directory, file)).isFile()) continue;
    const response = createTypedResponse('text/html', readFileSync(join(directory, file)));
    routes[`/${file}`] = routes[`/${file}`.replace(/\/index\.html$/, '/')] = response;
  }
  return routes;
}

async function measureCrawlers(
  directory: string,
  roundCount: number,
): Promise<{ pageCount: number; costs: ProcessCost[] }> {
  await using site = await startTestServer(loadHtmlRoutes(directory));
  const startUrl = `${site.origin}/`;
  const commands = [
    [BUILT_CLI_PATH, 'crawl', startUrl, '--pace', 'owner', '--max-pages', '10000', '--render', 'never'],
    ...Object.values(PEER_SCRIPTS).map((script) => [
      join(import.meta.dirname, 'peers', script),
      startUrl,
      String(RATE_LIMITS_BY_PRESET.owner.maxConcurrency),
    ]),
  ];
  let expectedPaths: Set<string> | undefined;
  const samplers = commands.map((command) => async () => {
    site.requests.length = 0;
    const cost = await measureProcessCost(...command);
    const servedPaths = new Set(site.getPaths().filter((path) => path in site.routes));
    const mismatchedPaths = [...servedPaths.symmetricDifference((expectedPaths ??= servedPaths))];
    if (mismatchedPaths.length > 0)
      throw new Error(
        `${command[0]} differs on ${mismatchedPaths.length} pages: ${mismatchedPaths.slice(0, 9).join(' ')}`,
      );
    return cost;
  });
  const costs = await measureInterleavedCosts(roundCount, samplers);
  return { pageCount: expectedPaths!.size, costs };
}

/**
 * Crawls each of `directories` with the CLI and with each peer crawler. Each crawler runs in a child process, and this
 * process is the server.
 */
export async function* compareCrawlers(
  directories: Record<string, string>,
  roundCount = 3,
): AsyncGenerator<BenchmarkResult> {
  const ratioProducts = Object.keys(PEER_SCRIPTS).map(() => 1);
  for (const [name, directory] of Object.entries(directories)) {
    const { pageCount, costs } = await measureCrawlers(directory, roundCount);
    const [crawlsightCost, ...peerCosts] = costs;
    const formatCost = ({ ms, peakMb }: ProcessCost) =>
      `${formatRoundedNumber((1000 * pageCount) / ms)} pages/s, ${formatRoundedNumber(peakMb)} MB`;
    for (const [index, peerResult] of Object.keys(PEER_SCRIPTS).entries()) {
      const ratio = peerCosts[index].ms / crawlsightCost.ms;
      ratioProducts[index] *= ratio;
      const description = `Command-line crawl of ${name}, ${formatRoundedNumber(pageCount)} pages`;
      yield {
        description,
        result: formatCost(crawlsightCost),
        peerResult: `${peerResult}: ${formatCost(peerCosts[index])}`,
        ratio,
      };
    }
  }
  const names = Object.keys(directories);
  for (const [index, peerResult] of Object.keys(PEER_SCRIPTS).entries()) {
    yield {
      description: `Geometric mean of ${names.join(' and ')}`,
      result: '',
      peerResult,
      ratio: ratioProducts[index] ** (1 / names.length),
    };
  }
}
