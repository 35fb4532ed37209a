import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDisallowRules } from '../../../../src/core/audit/robots-suggestion/add-disallow-rules.ts';
import { suggestRobotsRules } from '../../../../src/core/audit/robots-suggestion/suggest-robots-rules.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { formatFindingMarkdown } from '../../../../src/core/formats/exports/finding-markdown.ts';
import { renderFindingArticle } from '../../../../src/core/formats/exports/html-sections.ts';
import { toReport } from '../../../../src/core/formats/json-report.ts';
import { formatFindingLines } from '../../../../src/core/presentation/finding-lines.ts';
import { describeFindingScope } from '../../../../src/core/presentation/overview-messages.ts';
import { GOOGLEBOT } from '../../../../src/core/verdict/bots/google-bots.ts';
import { createPageResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';
import { buildClicksImport } from '../../search-console-builder.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
} from '../../site-builder.ts';

const NOINDEX_PAGE = buildPageHtml(buildMetaTag('noindex'));
const createPaths = (count: number, formatPath: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => formatPath(index));
const mapPaths = (paths: string[], response) => Object.fromEntries(paths.map((path) => [path, response]));
const EDIT_PATHS = createPaths(4, (index) => `/w?title=T${index}&action=edit`);
const EDIT_RULE = 'Disallow: /w?*&action=edit';

/** Builds a site whose home page links to each of `pages` and `unfetchedPaths`. */
const buildLinkedAudit = ({ pages = {}, ...spec }: SiteSpec, unfetchedPaths: string[] = []) =>
  buildAudit({
    ...spec,
    pages: {
      '/': buildPageHtml(
        '',
        buildLinksHtml(...Object.keys(pages).filter((path) => path !== '/behind'), ...unfetchedPaths),
      ),
      ...pages,
    },
  });

async function suggestEditRules(spec: SiteSpec = {}, unfetchedPaths: string[] = []) {
  const pages = { '/w?title=T0': buildPageHtml(), ...mapPaths(EDIT_PATHS, NOINDEX_PAGE), ...spec.pages };
  return suggestRobotsRules(await buildLinkedAudit({ ...spec, pages }, unfetchedPaths), EDIT_PATHS.map(resolveSiteUrl));
}

test('suggests the narrowest rule, which does not match a longer parameter name', async () => {
  const { robotsRules, robotsProof } = await suggestEditRules({
    pages: { '/w?a=1&transaction=edit': buildPageHtml() },
  });
  expect(robotsRules).toEqual([EDIT_RULE]);
  expect(robotsProof).toMatchObject({ nonIndexableCount: 4, allowedIndexableCount: 3, hiddenNoindexCount: 4 });
});

const MATCHING_PATH = '/w?title=T9&action=edit';
test.for<[string, SiteSpec, string[]?]>([
  ['an indexable page', { pages: { [MATCHING_PATH]: buildPageHtml() } }],
  ['a sitemap URL', { sitemaps: { '/sitemap.xml': buildUrlsetXml(EDIT_PATHS[0]!.replace('&', '&amp;')) } }],
  ['a URL with search clicks', { searchConsole: [buildClicksImport({ [EDIT_PATHS[0]!]: 5 })] }],
  [
    'an hreflang target',
    {
      pages: { '/de': buildPageHtml(`<link rel="alternate" hreflang="en" href="${resolveSiteUrl(EDIT_PATHS[0]!)}">`) },
    },
  ],
  ['a queued URL of a pattern with few samples', {}, [MATCHING_PATH]],
  ['a page without a response', { pages: { [MATCHING_PATH]: { failure: { kind: 'timeout', detail: '' } } } }],
  ['a script', { pages: { '/app': buildPageHtml(`<script src="${MATCHING_PATH}"></script>`) } }],
  ['a permanent redirect', { pages: { [MATCHING_PATH]: buildRedirectStub('/') } }],
  ['a canonicalised URL', { pages: { [MATCHING_PATH]: buildPageHtml(buildCanonicalTag('/')) } }],
  [
    'the only path to a page',
    { pages: { [EDIT_PATHS[0]!]: NOINDEX_PAGE + buildLinksHtml('/behind'), '/behind': buildPageHtml() } },
  ],
  ['nothing, because of an Allow rule', { robots: 'User-agent: *\nAllow: /w?title=*&action=edit' }],
])('suggests no rule that blocks %s', async ([, spec, unfetchedPaths]) => {
  expect((await suggestEditRules(spec, unfetchedPaths)).robotsRules).toEqual([]);
});

test('suggested rules never block an indexable page', async () => {
  const pathArbitrary = fc
    .tuple(
      fc.constantFrom('/w', '/w/a', '/w/a/', '/w/X:a', '/w/X:b', '/b/a', '/*', '/$'),
      fc.subarray(['do=a', 'do=ab', 'undo=a', 'id=X:1', 'id=1', 'do=%61', '*=$'], { maxLength: 2 }),
    )
    .map(([path, pairs]) => (pairs.length > 0 ? `${path}?${pairs.join('&')}` : path));
  let ruleCount = 0;
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(pathArbitrary, { minLength: 15, maxLength: 30 }), async (paths) => {
      const pages = { ...mapPaths(paths.slice(3), NOINDEX_PAGE), ...mapPaths(paths.slice(0, 3), buildPageHtml()) };
      const audit = await buildLinkedAudit({ pages });
      const getUrls = ({ pages: auditedPages }, reason) =>
        auditedPages.flatMap((page) => (page.reason === reason ? page.url : []));
      const { robotsRules, robotsProof } = suggestRobotsRules(audit, getUrls(audit, 'noindex'));
      const editedAudit = await buildLinkedAudit({ pages, robots: addDisallowRules('', robotsRules, GOOGLEBOT) });
      expect(getUrls(editedAudit, 'indexable')).toEqual(getUrls(audit, 'indexable'));
      expect(getUrls(editedAudit, 'robots-blocked')).toHaveLength(robotsProof.nonIndexableCount);
      ruleCount += robotsRules.length;
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(ruleCount).toBeGreaterThan(40);
});

test.for([
  ['', 'User-agent: *\n@\n'],
  ['User-agent: *\nDisallow: /a\n\nSitemap: /s\n', 'User-agent: *\nDisallow: /a\n@\n\nSitemap: /s\n'],
  [
    'User-agent: Googlebot\nAllow: /\nUser-agent: *\nAllow: /',
    'User-agent: Googlebot\nAllow: /\n@\nUser-agent: *\nAllow: /',
  ],
  ['User-agent: Bingbot\nDisallow: /a\n', 'User-agent: Bingbot\nDisallow: /a\n\nUser-agent: *\n@\n'],
  ['User-agent: Bingbot\nCrawl-delay: 1\n', 'User-agent: *\n@\n\nUser-agent: Bingbot\nCrawl-delay: 1\n'],
])('adds a rule once to the groups of %j that apply to the bot', ([robotsText, expectedText]) => {
  const editedText = addDisallowRules(robotsText!, [EDIT_RULE], GOOGLEBOT);
  expect(editedText).toBe(expectedText!.replace('@', EDIT_RULE));
  expect(addDisallowRules(editedText, [EDIT_RULE], GOOGLEBOT)).toBe(editedText);
});

test.for([
  ['noindex', '/list?sort=', NOINDEX_PAGE, 'info', ['Disallow: /list?sort=']],
  ['canonicalised filters', '/list?size=', buildPageHtml(buildCanonicalTag('/')), 'info', ['Disallow: /list?size=']],
  ['tracking parameters', '/list?utm_source=', buildPageHtml(buildCanonicalTag('/')), 'info', undefined],
  ['pagination', '/list?page=', NOINDEX_PAGE, 'info', undefined],
  ['errors', '/old/', { status: 404 }, 'warning', undefined],
] as const)('crawl-waste on %s', async ([, prefix, response, severity, robotsRules]) => {
  const audit = await buildLinkedAudit({
    pages: mapPaths(
      createPaths(12, (index) => prefix + index),
      response,
    ),
  });
  const finding = toReport(audit, getFindings(audit)).findings.find(({ id }) => id === 'crawl-waste')!;
  expect([finding.severity, finding.robotsRules]).toEqual([severity, robotsRules]);
});

test.for([
  ['/product/', '', []],
  ['/item.php?id=', '', []],
  ['/item.php?number=', '', []],
  ['/?p=', '', []],
  ['/?productId=', '', []],
  ['/?size=', '', ['Disallow: /?size=']],
  ['/wiki/Special:', '', ['Disallow: /wiki/Special:']],
  ['/w?title=', '&do=edit', ['Disallow: /w?*&do=edit']],
] as const)('a queued URL %s12%s is blocked only if it is a view of another page', async ([prefix, suffix, rules]) => {
  const paths = createPaths(13, (index) => prefix + index + suffix);
  const audit = await buildLinkedAudit({ pages: mapPaths(paths.slice(0, 12), NOINDEX_PAGE) }, paths.slice(12));
  expect(getFindings(audit).find(({ id }) => id === 'crawl-waste')!.robotsRules).toEqual(rules);
});

test('a noindex parameter is no evidence about queued URLs of another section', async () => {
  const paths = createPaths(12, (index) => `/${index % 2 ? 'search' : 'tags'}?cat=${index}`);
  const audit = await buildLinkedAudit({ pages: { '/blog': buildPageHtml(), ...mapPaths(paths, NOINDEX_PAGE) } }, [
    '/blog?cat=1',
  ]);
  expect(suggestRobotsRules(audit, paths.map(resolveSiteUrl)).robotsRules).toEqual([]);
});

test('a permalink whose canonical has another parameter is not blocked', async () => {
  const permalinks = mapPaths(
    createPaths(12, (index) => `/topic?comment=${index}`),
    buildPageHtml(buildCanonicalTag('/topic?t=1')),
  );
  const audit = await buildLinkedAudit({ pages: { '/topic?t=1': buildPageHtml(), ...permalinks } });
  const finding = getFindings(audit).find(({ id }) => id === 'crawl-waste')!;
  expect(finding.robotsRules).toEqual([]);
  expect(describeFindingScope(audit, finding)).toBe('1 URL pattern');
  expect(formatFindingLines(audit, [finding]).join('\n')).toContain('URLs whose canonical a bot must read');
});

test('a trap of canonicalised permalinks is a note without rules', async () => {
  const permalinkPaths = createPaths(60, (index) => `/topic?p=${index}`);
  const topicPage = createPageResponse(`<p>${'A post about tea. '.repeat(30)}</p>`, {
    head: buildCanonicalTag('/topic?t=1'),
  });
  const { audit } = await crawlFakeWeb(
    createFakeWeb({
      '/': createPageResponse(renderLinks('/topic?t=1', ...permalinkPaths)),
      ...mapPaths(['/topic?t=1', ...permalinkPaths], topicPage),
    }),
  );
  expect(getFindings(audit).find(({ id }) => id === 'crawl-trap')).toMatchObject({ severity: 'info', robotsRules: [] });
});

test('every format holds the rules of a trap and their proof', async () => {
  const audit = await buildLinkedAudit({ pages: { '/more/more/more/': buildPageHtml() } }, ['/more/more/more/more/']);
  const finding = getFindings(audit).find(({ id }) => id === 'crawl-trap')!;
  const outputs = [
    formatFindingMarkdown(audit, finding),
    renderFindingArticle(audit, finding).source,
    formatFindingLines(audit, [finding]).join('\n'),
  ];
  for (const output of outputs) {
    expect(output).toContain('Disallow: /*more/*more/*more/*more');
    expect(output).toContain('blocks 1 uncrawled URL of the same pattern and none of 2 indexable pages');
  }
});
