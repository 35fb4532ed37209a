import { createLargeSiteRoutes } from '../../test/sites/large-site.ts';
import {
  createTypedResponse,
  type RouteHandler,
  type Routes,
  serveDirectory,
  startTestServer,
  type TestServer,
} from '../../test/sites/test-server.ts';
import { loadHtmlRoutes } from '../crawler-comparison.ts';
import { TUNING_MANUALS } from '../manuals.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';
import { countRenderedPages, crawlWithCli, type TimedCrawl } from '../rendering-crawlers.ts';
import { scaleCount } from '../scale.ts';
import { assertSameVerdicts, listMissingVerdicts } from '../verdict-comparison.ts';

const SCRIPTS_BY_PATH = {
  '/menu.js': `document.querySelector('nav').prepend(Object.assign(document.createElement('button'), { textContent: 'Menu' }));`,
  '/sold-out.js': `document.head.append(Object.assign(document.createElement('meta'), { name: 'robots', content: 'noindex' }));`,
};

/**
 * Returns the routes of the large site, with a script on every page that changes no signal. One page in 100 has a
 * second script, which adds `noindex`.
 */
function createScriptedSiteRoutes(pageCount: number): Routes {
  const routes = createLargeSiteRoutes(pageCount);
  for (const [path, route] of Object.entries(routes)) {
    const scriptPaths = path.endsWith('50') ? Object.keys(SCRIPTS_BY_PATH) : ['/menu.js'];
    const scriptTags = scriptPaths.map((scriptPath) => `<script src="${scriptPath}"></script>`).join('');
    routes[path] = async (request, response) => {
      const responseSpec = (await (route as RouteHandler)(request, response))!;
      return { ...responseSpec, body: String(responseSpec.body ?? '').replace('</body>', `${scriptTags}</body>`) };
    };
  }
  for (const [path, script] of Object.entries(SCRIPTS_BY_PATH))
    routes[path] = createTypedResponse('text/javascript', script);
  return routes;
}

const PYTHON_MANUAL_DIRECTORY = TUNING_MANUALS['python3.11-doc'];
const STARTERS_BY_NAME: Record<string, () => Promise<TestServer>> = {
  'a server-rendered site with scripts': () => startTestServer(createScriptedSiteRoutes(scaleCount(5000))),
  'python3.11-doc': () => serveDirectory(PYTHON_MANUAL_DIRECTORY, loadHtmlRoutes(PYTHON_MANUAL_DIRECTORY)),
};

const formatCrawl = ({ ms, report }: TimedCrawl) =>
  `${(ms / 1000).toFixed(1)} s, ${formatRoundedNumber(countRenderedPages(report))} rendered`;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  for (const [name, startSite] of Object.entries(STARTERS_BY_NAME)) {
    await using site = await startSite();
    const neverCrawl = await crawlWithCli(site.origin, 'never');
    const autoCrawl = await crawlWithCli(site.origin, 'auto');
    const alwaysCrawl = await crawlWithCli(site.origin, 'always');
    assertSameVerdicts(autoCrawl.report, alwaysCrawl.report);
    const description = `Command-line crawl of ${name}, ${formatRoundedNumber(autoCrawl.report.pages.length)} URLs`;
    const result = `\`auto\`: ${formatCrawl(autoCrawl)}`;
    yield {
      description,
      result,
      peerResult: `\`always\`: ${formatCrawl(alwaysCrawl)}, the same verdicts`,
      ratio: alwaysCrawl.ms / autoCrawl.ms,
    };
    yield {
      description,
      result,
      peerResult: `\`never\`: ${formatCrawl(neverCrawl)}, ${listMissingVerdicts(neverCrawl.report, alwaysCrawl.report).length} verdicts differ`,
      ratio: neverCrawl.ms / autoCrawl.ms,
    };
  }
}
