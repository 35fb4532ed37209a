import { describe, expect, test } from 'vitest';
import { createPageResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const createRange = (count) => Array.from({ length: count }, (_, index) => index);
const renderUniformLinks = (...urls) => urls.map((url) => `<a href="${url}">Go</a>`).join(' ');

/**
 * Crawls a site whose home page links to `entryPaths`, and returns the number of fetched pages and the detected trap
 * patterns.
 */
async function crawlTrapSite(entryPaths, renderBody) {
  const routes = {
    '/': createPageResponse(renderLinks(...[entryPaths].flat())),
    '*': (request) => createPageResponse(renderBody(request)),
  };
  const { audit } = await crawlFakeWeb(createFakeWeb(routes), { maxPages: 1000 });
  const trapPatterns = audit.pages
    .filter(({ skipReason }) => skipReason === 'trap')
    .map(({ id }) => audit.view.getTrapPattern(id).slice(FAKE_WEB_ORIGIN.length));
  return { fetched: audit.site.pages.size, traps: [...new Set(trapPatterns)] };
}

const formatMonth = (date, monthOffset) =>
  new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthOffset)).toISOString().slice(0, 7);

function createCalendarRenderer(toUrl, language = 'en', renderExtra = () => '') {
  return ({ path }) => {
    const date = new Date(`${/\d{4}.\d\d/.exec(path)[0].replace('/', '-')}-01`);
    const dayCells = createRange(28 + (date.getUTCMonth() % 4))
      .map((day) => `<td>${day + 1}`)
      .join('');
    const title = date.toLocaleDateString(language, { month: 'long', year: 'numeric', timeZone: 'UTC' });
    return `<h1>${title}</h1><table>${dayCells}</table>${renderExtra(date)}${renderUniformLinks(toUrl(formatMonth(date, -1)), toUrl(formatMonth(date, 1)))}`;
  };
}

function createFacetRenderer(names, valueCount, renderResults) {
  return ({ path, query }) => {
    if (!path.startsWith('/shop')) return path;
    const facetQueries = names.flatMap((name) =>
      createRange(valueCount).map(
        (value) => new URLSearchParams({ ...Object.fromEntries(query), [name]: `v${value}` }),
      ),
    );
    return (
      renderResults(query) +
      renderUniformLinks(...facetQueries.map((facetQuery) => (facetQuery.sort(), `/shop?${facetQuery.toString()}`)))
    );
  };
}

const DAY_MS = 86_400_000;
const renderDayPage = (time, toUrl) =>
  `${new Date(time).toLocaleDateString('de')} Nothing booked ${renderUniformLinks(toUrl(time + DAY_MS))}`;
let visitCount = 0;

describe('detects the trap and reports it once', () => {
  test.each([
    ['a growing path', '/wiki/', () => renderUniformLinks('more/'), 1, 10],
    [
      'a query that counts up',
      '/a?v=1',
      ({ query }) => renderUniformLinks(`/a?v=${Number(query.get('v')) + 1}`),
      1,
      15,
    ],
    [
      'a query that is echoed',
      '/a?v=1',
      ({ query }) => `View ${query.get('v')} ${renderUniformLinks(`/a?v=${Number(query.get('v')) + 1}`)}`,
      1,
      15,
    ],
    ...[
      () => `<img src="/banner.png?t=${++visitCount}">`,
      () => `<img src="/banner${++visitCount % 3}.png">`,
      () => `<img src="/captcha/${++visitCount}.png">`,
      () => `<img src="/hit/${++visitCount}.gif" width="1" height="1">`,
    ].map((createImage, index) => [
      `a query that counts up under a changing image, case ${index}`,
      '/a?v=1',
      ({ query }) => createImage() + renderUniformLinks(`/a?v=${Number(query.get('v')) + 1}`),
      1,
      20,
    ]),
    [
      'a list of one page under many queries',
      createRange(100).map((index) => `/a?ref=${index}`),
      () => '<img src="/a.png">Tea',
      1,
      20,
    ],
    ['a calendar in the query', '/events?m=2027-01', createCalendarRenderer((date) => `/events?m=${date}`), 1, 35],
    [
      'a Russian calendar in the path',
      '/e/2027/01/',
      createCalendarRenderer((date) => `/e/${date.replace('-', '/')}/`, 'ru'),
      1,
      35,
    ],
    ['a path that grows three ways', '/w/', ({ path }) => path + renderUniformLinks('a/', 'b/', 'c/'), 1, 60],
    [
      'filters as folders',
      '/shop/',
      ({ path }) =>
        renderUniformLinks(
          ...createRange(10)
            .map((index) => `f${index}/`)
            .filter((name) => !path.includes(name)),
        ),
      1,
      110,
    ],
    [
      'empty pages in the path',
      '/list/page/1',
      ({ path }) => `None ${renderUniformLinks(`${Number(path.split('/')[3]) + 1}`)}`,
      1,
      15,
    ],
    [
      'a session id on every link',
      '/a?sid=0',
      () => renderUniformLinks(`/a?sid=${++visitCount}`, `/b?sid=${visitCount}`),
      2,
      40,
    ],
    [
      'a calendar in Unix time',
      '/c?time=1800000000',
      ({ query }) => renderDayPage(query.get('time') * 1000, (nextTime) => `?time=${nextTime / 1000}`),
      1,
      35,
    ],
    [
      'a calendar by offset',
      '/schedule?offset=0',
      ({ query }) => renderDayPage(query.get('offset') * DAY_MS, (nextTime) => `?offset=${nextTime / DAY_MS}`),
      1,
      35,
    ],
    [
      'a calendar with the day first',
      '/a/05-01-2027',
      ({ path }) =>
        renderDayPage(Date.parse(path.slice(3).split('-').reverse().join('-')), (nextTime) =>
          new Date(nextTime).toISOString().slice(0, 10).split('-').reverse().join('-'),
        ),
      1,
      35,
    ],
    [
      'filters that change nothing',
      '/shop',
      createFacetRenderer(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'], 2, () => 'Cups'),
      1,
      100,
    ],
    [
      'filters over a few products',
      '/shop',
      createFacetRenderer(
        ['colour', 'size', 'brand', 'sort', 'shape'],
        4,
        (query) =>
          `${query.toString().length}x${[...query.values()].join('')} found ${renderUniformLinks(`/p${query.size}`)}`,
      ),
      1,
      300,
    ],
  ])('%s', async (_name, entryPaths, renderBody, traps, maxFetchedCount) => {
    const result = await crawlTrapSite(entryPaths, renderBody);
    expect(result.traps).toHaveLength(traps);
    expect(result.fetched).toBeLessThanOrEqual(maxFetchedCount);
  });
});

describe('detects no trap', () => {
  const createPagedRenderer =
    (renderContent) =>
    ({ query }) => {
      const index = Number(query.get('page'));
      return query.has('page')
        ? renderContent(index) + (index < 80 ? renderUniformLinks(`/list?page=${index + 1}`) : '')
        : 'An item';
    };
  const getArchivePath = (date) => (date > '2020' && date < '2025' ? `/archive/${date}/` : '/');

  test.each([
    ['pages that differ by a number', '/list?page=1', createPagedRenderer((index) => `Page ${index}`), 81],
    [
      'pages that differ only in their links',
      '/list?page=1',
      createPagedRenderer((index) => renderUniformLinks(`/item${index}`)),
      161,
    ],
    [
      'a catalogue on one path',
      createRange(300).map((index) => `/item?code=${index}`),
      ({ query }) => `Item ${query.get('code')}`,
      301,
    ],
    [
      'pages counted in the path',
      '/list/page/1',
      ({ path }) => path + renderUniformLinks(`${Math.min(80, Number(path.split('/')[3]) + 1)}`),
      81,
    ],
    [
      'a feed below a blog and each of its posts',
      '/blog/',
      ({ path }) =>
        path.endsWith('feed/')
          ? path
          : renderUniformLinks('feed/', ...(path === '/blog/' ? createRange(50).map((index) => `post${index}/`) : [])),
      103,
    ],
    [
      'dated reports linked from an index',
      createRange(60).map((index) => `/report/${1960 + index}/01`),
      ({ path }) => path,
      61,
    ],
    [
      'an archive with posts',
      '/archive/2022-01/',
      (request) =>
        request.path.endsWith('post')
          ? 'A post'
          : createCalendarRenderer(getArchivePath, 'en', () => renderUniformLinks('a-post'))(request),
      121,
    ],
    [
      'verses by three parameters',
      '/v?b=0&c=0&v=0',
      ({ query }) => {
        const index = Number([...query.values()].join(''));
        const [b, c, v] = String(Math.min(index + 1, 199)).padStart(3, '0');
        return `verse${index} ${renderUniformLinks(`/v?b=${b}&c=${c}&v=${v}`)}`;
      },
      201,
    ],
  ])('%s', async (_name, entryPaths, renderBody, fetched) => {
    expect(await crawlTrapSite(entryPaths, renderBody)).toEqual({ fetched, traps: [] });
  });

  test.each([
    (id) => `<img src="/i/${id}.jpg">`,
    (id) => `<img src="/blank.gif" data-src="/i/${id}.jpg">`,
    (id) => `<img src="/image.php?id=${id}&amp;w=800">`,
    (id) => `<video><source src="/v/${id}.mp4"></video>`,
  ])('a gallery with one caption and only next links, case %#', async (createMedia) => {
    const renderBody = ({ query }) => {
      const id = Number(query.get('id'));
      return `${createMedia(id)}From our archive. ${renderUniformLinks(`/photo?id=${Math.min(59, id + 1)}`)}`;
    };
    expect(await crawlTrapSite('/photo?id=0', renderBody)).toEqual({ fetched: 61, traps: [] });
  });

  test('a listed gallery whose pages differ only in their titles', async () => {
    const web = createFakeWeb({
      '/': createPageResponse(renderLinks(...createRange(60).map((id) => `/photo?id=${id}`))),
      '/photo': ({ query }) => createPageResponse('From our archive.', { title: `Photo ${query.get('id')}` }),
    });
    expect((await crawlFakeWeb(web)).audit.site.pages.size).toBe(61);
  });

  test('pagination on a path whose other query parameter is a trap', async () => {
    const renderBody = (request) =>
      createPagedRenderer((index) => `Items from ${index * 10}`)(request) +
      renderUniformLinks(`/list?view=${Number(request.query.get('view')) + 1}`);
    const { fetched, traps } = await crawlTrapSite('/list?page=1', renderBody);
    expect(traps).toEqual(['/list?*']);
    expect(fetched).toBeGreaterThan(81);
  });
});
