import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { compareRuns } from '../../../../src/core/compare/runs/compare-runs.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { createDraftRobotsRecord } from '../../../../src/core/model/robots-record.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { getVerdictNotes } from '../../../../src/core/presentation/verdict-notes.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { createHtmlResponse, createTextResponse, createUrlsetResponse, renderLinks } from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, FAKE_WEB_ORIGIN as ORIGIN } from '../fake-web.ts';
import { createRenderingWeb, createScriptedPage, createShell, PROSE } from './fake-renderer.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const LAYOUT = `<nav>${renderLinks('/products', '/about-our-company', '/contact-and-directions', '/terms')}</nav>`;
const getFindingIds = (audit) => getFindings(audit).map(({ id }) => id);

test.each([
  ['a noindex', { head: NOINDEX }, 'noindex', 'a tag that a script adds'],
  ['a canonical', { head: '<link rel="canonical" href="/main">' }, 'canonicalised', '/main'],
  ['an instant refresh', { head: '<meta http-equiv="refresh" content="0;url=/main">' }, 'redirect', '/main'],
  ['a navigation', { navigationUrl: `${ORIGIN}/main#top` }, 'redirect', 'by JavaScript'],
  ['a router redirect', { finalUrl: `${ORIGIN}/main` }, 'redirect', 'by JavaScript'],
  ['a rewritten query', { finalUrl: `${ORIGIN}/p/?page=1#a` }, 'indexable', 'can index'],
  ['a reload', { navigationUrl: `${ORIGIN}/p` }, 'indexable', 'can index'],
  ['a download', { navigationUrl: `${ORIGIN}/files/tea.zip?v=2` }, 'indexable', 'can index'],
  ['an app link', { navigationUrl: 'app://open' }, 'indexable', 'can index'],
  [
    'a delayed refresh',
    { head: '<meta http-equiv="refresh" content="3;url=/main">', navigationUrl: `${ORIGIN}/main` },
    'indexable',
    'can index',
  ],
  ['a blocked thread', { failure: 'timeout' }, 'needs-rendering', 'blocked the browser'],
])('evaluates %s from a script', async (_, result, reason, headline) => {
  const web = createRenderingWeb({ '*': createScriptedPage() }, ({ path }) => (path === '/p' ? result : {}));
  const { audit } = await checkFakeWebPage(web, '/p');
  expect(audit.start.reason).toBe(reason);
  expect(explainVerdict(audit, audit.start).headline).toContain(headline);
  expect(auditSite(audit.site, getBotProfile('gptbot')).start.reason).toBe('indexable');
});

test.each([
  ['', 'no-content', 'no'],
  ['Loading…', 'no-content', 'no'],
  ['Hello', 'no-content', 'unknown'],
  ['<h1>Contact</h1>', 'indexable', 'yes'],
  ['<h1>Page not found</h1>', 'soft-404', 'unknown'],
  [PROSE, 'indexable', 'yes'],
])('evaluates a shell that renders %j', async (body, reason, index) => {
  const { audit } = await checkFakeWebPage(
    createRenderingWeb({ '/p': createShell() }, () => ({ body })),
    '/p',
  );
  expect(audit.start).toMatchObject({ reason, index, renderState: 'rendered' });
});

test.each([
  ['is disallowed', { '/robots.txt': createTextResponse('User-agent: *\nDisallow: /api') }, 'no-content', 'no'],
  ['returns 503', { '/api': { status: 503 } }, 'needs-rendering', 'unknown'],
  ['times out', { '/api': { failure: 'timeout' } }, 'needs-rendering', 'unknown'],
  [
    'is disallowed for Crawlsight only',
    { '/robots.txt': createTextResponse('User-agent: Crawlsight\nDisallow: /api') },
    'needs-rendering',
    'unknown',
  ],
])('does not call an app layout indexable if its data %s', async (_, routes, reason, index) => {
  const web = createRenderingWeb({ '/p': createShell(), ...routes }, async ({ load }) => ({
    body: LAYOUT + ((await load('/api')) ?? ''),
  }));
  const { audit } = await checkFakeWebPage(web, '/p');
  expect(audit.start).toMatchObject({ reason, index });
  expect(explainVerdict(audit, audit.start).headline).toContain('/api');
  expect(getFindingIds(audit).includes('resource-blocked')).toBe(index === 'no');
});

const BANNER_TEXT = 'We use cookies to measure visits and to remember your choices. '.repeat(6);

test.each([
  ['a noindex', 503, { head: NOINDEX }, 'needs-rendering'],
  ['a noindex', 404, { head: NOINDEX }, 'noindex'],
  ['a noindex beside its content', 503, { head: NOINDEX, body: PROSE }, 'noindex'],
  ['a canonical', 403, { head: '<link rel="canonical" href="/">' }, 'needs-rendering'],
  ['a redirect', 503, { navigationUrl: `${ORIGIN}/error` }, 'needs-rendering'],
  ['a redirect', 401, { finalUrl: `${ORIGIN}/login` }, 'redirect'],
  ['a dialog', 503, { body: `${LAYOUT}<div role="dialog">${BANNER_TEXT}</div>` }, 'needs-rendering'],
  ['a consent banner', 503, { body: `${LAYOUT}<div id="cookie-notice">${BANNER_TEXT}</div>` }, 'needs-rendering'],
  ['its layout', 404, { body: `${LAYOUT}<p>Something went wrong.</p>` }, 'no-content'],
  ['a short page', 401, { body: `${LAYOUT}<h1>Contact</h1><p>Call us on weekdays.</p>` }, 'indexable'],
])('evaluates an app that shows %s after its data returns %i', async (_, status, result, reason) => {
  const web = createRenderingWeb({ '/p': createShell(), '/api': { status } }, async ({ load }) => {
    await load('/api');
    return result;
  });
  expect((await checkFakeWebPage(web, '/p')).audit.start.reason).toBe(reason);
});

test('does not judge a server-rendered page that a script clears after a failed request', async () => {
  const web = createRenderingWeb({ '/p': createScriptedPage(), '/api': { status: 503 } }, async ({ load }) => {
    await load('/api');
    return { html: '<title>Page</title><h2>Application error: a client-side exception has occurred</h2>' };
  });
  expect((await checkFakeWebPage(web, '/p')).audit.start.reason).toBe('needs-rendering');
});

test('does not call a listing empty because robots.txt blocks another of its requests', async () => {
  const routes = {
    '/p': createShell(),
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /cart'),
    '/items': { body: `<h1>Teas</h1>${renderLinks('/sencha', '/matcha', '/assam')}` },
  };
  const web = createRenderingWeb(routes, async ({ load }) => ({
    body: (await load('/cart')) ?? (await load('/items')),
  }));
  expect((await checkFakeWebPage(web, '/p')).audit.start.index).toBe('unknown');
});

test('renders a page whose only script is in <body onload>', async () => {
  const response = createHtmlResponse(`<title>Moved</title><body onload="location = '/main'">${PROSE}`);
  const web = createRenderingWeb({ '/p': response }, () => ({ navigationUrl: `${ORIGIN}/main` }));
  expect((await checkFakeWebPage(web, '/p')).audit.start.reason).toBe('redirect');
});

test.each([
  ['a noindex', createScriptedPage('', NOINDEX), {}],
  ['an error status', { ...createScriptedPage(), status: 404 }, {}],
  ['a bot without JavaScript', createScriptedPage(), { botId: 'gptbot' }],
  ['render: never', createScriptedPage(), { render: 'never' }],
])('does not render with %s', async (_, response, settings) => {
  const web = createRenderingWeb({ '/p': response });
  await checkFakeWebPage(web, '/p', settings);
  expect(web.renderedPaths).toEqual([]);
});

const createAppWeb = (robots = '') =>
  createRenderingWeb(
    {
      '/robots.txt': createTextResponse(robots),
      '/data/': { body: PROSE + renderLinks('/a') },
      '/data/a': { body: `${PROSE}<p>Second</p>${renderLinks('/b')}` },
      '/data/b': { body: `${PROSE}<p>Third</p>` },
      '*': createShell(),
    },
    async ({ path, load }) => ({ body: await load(`/data${path}`) }),
  );

test('follows rendered links only for a bot that runs scripts', async () => {
  const { audit, findPage } = await crawlFakeWeb(createAppWeb());
  expect(findPage('/b')).toMatchObject({ reason: 'indexable', depth: 2 });
  expect(audit.site.getLinks(0)).toMatchObject([{ url: `${ORIGIN}/a`, flags: 0, source: 'rendered' }]);
  const aiAudit = auditSite(audit.site, getBotProfile('gptbot'));
  expect(aiAudit.pages.map(({ reason, depth }) => [reason, depth])).toEqual([
    ['no-content', 0],
    ['no-content', null],
    ['no-content', null],
  ]);
});

test('does not apply a rendering to a bot or a draft that blocks one of its resources', async () => {
  const { audit } = await crawlFakeWeb(createAppWeb('User-agent: bingbot\nDisallow: /data/'));
  const draft = createDraftRobotsRecord(ORIGIN, 'User-agent: *\nDisallow: /*.js');
  for (const { start } of [auditSite(audit.site, getBotProfile('bingbot')), auditSite(audit.site, audit.bot, draft)])
    expect(start).toMatchObject({ reason: 'needs-rendering', renderState: 'other-rules' });
  expect(auditSite(audit.site, getBotProfile('applebot')).start.reason).toBe('indexable');
});

test.each([
  ['auto', 'orphan-page', 0],
  ['never', 'orphan-page-possible', 1],
])('with render: %s, an unlinked page is reported as %s', async (render, findingId, noteCount) => {
  const web = createRenderingWeb({
    '/sitemap.xml': createUrlsetResponse([`${ORIGIN}/`, `${ORIGIN}/p`]),
    '*': createScriptedPage(),
  });
  const { audit } = await crawlFakeWeb(web, { render });
  expect(getFindingIds(audit).filter((id) => id.startsWith('orphan'))).toEqual([findingId]);
  expect(getVerdictNotes(audit, audit.start)).toHaveLength(noteCount);
});

test('compares a rendered run with an unrendered one by what both observed', async () => {
  const crawl = async (render) =>
    (
      await crawlFakeWeb(
        createRenderingWeb({ '/': createScriptedPage() }, () => ({ body: '<p>Comments</p>' })),
        { render },
      )
    ).audit;
  const [rawAudit, renderedAudit] = [await crawl('never'), await crawl('auto')];
  expect(compareRuns(rawAudit, renderedAudit)).toMatchObject({ unchanged: 1, changed: [], stopped: [] });
  expect(compareRuns(renderedAudit, rawAudit).uncertain).toMatchObject([{ regression: { cause: 'not-rendered' } }]);
});

test('reports an app whose scripts no longer draw its content as a regression', async () => {
  const brokenWeb = createRenderingWeb({ '*': createShell() });
  const { stopped } = compareRuns((await crawlFakeWeb(createAppWeb())).audit, (await crawlFakeWeb(brokenWeb)).audit);
  expect(stopped).toMatchObject([{ after: { url: `${ORIGIN}/`, reason: 'no-content' } }]);
});
