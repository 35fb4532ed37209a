import { describe, expect, test } from 'vitest';
import { replayProbes } from '../../../../src/core/audit/probe/replay.ts';
import { createPageResponse, createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../fake-web.ts';

const createRange = (length) => Array.from({ length }, (_, index) => index);
const renderSelect = (name, optionCount, attributes = '') =>
  `<select name="${name}" ${attributes}><option value="">Any${createRange(optionCount)
    .map((index) => `<option>v${index}`)
    .join('')}</select>`;
const renderForm = (fields, action = '/find') => `<form action="${action}">${fields}<button>Search</button></form>`;
const renderItemLinks = (ids, getHref = (id) => `/item/${id}`) => renderLinks(...ids.slice(0, 10).map(getHref));
/** Returns ten record ids for each value of the field `name`, or the first ten ids if `query` has no value for it. */
const getRecordIds = (query, name = 'k') =>
  createRange(10).map((index) => 10 * Number(query.get(name)?.slice(1) ?? 0) + index);

const createRecordPage = ({ path }) => createPageResponse(`<p>All about ${path}</p>`, { title: path });

async function runProbe(fields, handleSearchRequest, { budget = 50, routes = {}, settings = {} } = {}) {
  const web = createFakeWeb({
    '/': createPageResponse(renderForm(fields)),
    '/find': handleSearchRequest,
    '*': createRecordPage,
    ...routes,
  });
  const result = await crawlFakeWeb(web, {
    maxPages: 5000,
    probe: { maxSubmissions: budget, formKey: null },
    ...settings,
  });
  const getRequestedPaths = (prefix) => web.getPaths().filter((path) => path.startsWith(prefix));
  const [firstProbe] = replayProbes(result.audit.site.probeSteps).values();
  return {
    ...result,
    getRequestedPaths,
    submittedPaths: getRequestedPaths('/find'),
    foundCount: getRequestedPaths('/item').length,
    firstProbe,
  };
}
const createResultsPage = ({ query }) => createPageResponse(renderItemLinks(getRecordIds(query)));

describe('finds every record', () => {
  test.each(['constructor', '__proto__', 'toString'])('through a select named %s', async (name) => {
    const { foundCount } = await runProbe(renderSelect(name, 5) + renderSelect('k', 2), ({ query }) =>
      createPageResponse(renderItemLinks(getRecordIds(query, name))),
    );
    expect(foundCount).toBe(50);
  });

  test.each(['constructor', '__proto__'])('when the form has a text input named %s', async (name) => {
    expect((await runProbe(`<input name="${name}">${renderSelect('k', 5)}`, createResultsPage)).foundCount).toBe(50);
  });

  test.each(['radio', 'checkbox'])('through %s inputs', async (type) => {
    const fields = createRange(6).map((index) => `<input type="${type}" name="k" value="v${index}">`);
    expect((await runProbe(fields.join(''), createResultsPage)).foundCount).toBe(60);
  });

  test('through checkboxes with distinct names', async () => {
    const names = ['a', 'b', 'c'];
    const { foundCount } = await runProbe(
      names.map((name) => `<input type="checkbox" name="${name}">`).join(''),
      ({ query }) =>
        createPageResponse(
          renderItemLinks(
            createRange(80).filter((id) =>
              names.every((name, bit) => !query.has(name) || Math.floor(id / 10) & (1 << bit)),
            ),
          ),
        ),
    );
    expect(foundCount).toBe(80);
  });

  test('through a date input', async () => {
    const { foundCount } = await runProbe(
      '<input type="date" name="on" min="2026-03-01" max="2026-03-20">',
      ({ query }) =>
        createPageResponse(
          query.get('on')
            ? renderItemLinks(createRange(4).map((index) => `${query.get('on').slice(-2)}x${index}`))
            : '<p>Pick a day.</p>',
        ),
    );
    expect(foundCount).toBe(80);
  });

  test('through a select whose first, middle and last values return no results', async () => {
    const { foundCount } = await runProbe(renderSelect('k', 12), ({ query }) =>
      /^v(?:2|4|7|10)$/.test(query.get('k')) ? createResultsPage({ query }) : createPageResponse('<p>No results.</p>'),
    );
    expect(foundCount).toBe(40);
  });

  test('when each result page contains one record', async () => {
    const { foundCount } = await runProbe(renderSelect('k', 12), ({ query }) =>
      createPageResponse(query.get('k') ? renderItemLinks([query.get('k')]) : ''),
    );
    expect(foundCount).toBe(12);
  });

  test.each([
    ['hidden fields', '<input type="hidden" name="view" value="search">', '/index.php?view=item&id='],
    ['a page parameter', '<input type="hidden" name="page" value="search">', '/index.php?page=item&id='],
    ['the query carried along', '', '/index.php?k=&id='],
    ['no route', '', '/index.php?id='],
  ])('on a site with a single endpoint, with %s', async (_name, hiddenInputs, prefix) => {
    const routes = {
      '/': createPageResponse(renderForm(hiddenInputs + renderSelect('k', 5), '/index.php')),
      '/index.php': ({ query, path }) =>
        query.has('id')
          ? createRecordPage({ path })
          : createPageResponse(renderItemLinks(getRecordIds(query), (id) => prefix + id)),
    };
    expect(new Set((await runProbe('', null, { routes })).getRequestedPaths(prefix)).size).toBe(50);
  });

  test('when record links use a field name as a query parameter', async () => {
    const handleSearchRequest = ({ query }) =>
      createPageResponse(renderItemLinks(getRecordIds(query), (id) => `/item?k=${id}`));
    const { foundCount, firstProbe } = await runProbe(renderSelect('k', 5), handleSearchRequest);
    expect([foundCount, ...firstProbe.attempts.informativeInputs]).toEqual([50, 'k']);
  });

  test.each([400, 404, 500])('when the empty query returns %i, and still ignores the advert', async (status) => {
    let responseCount = 0;
    const handleSearchRequest = ({ query }) =>
      query.get('k')
        ? createPageResponse(renderItemLinks(getRecordIds(query)) + renderLinks(`/offer/${responseCount++}`))
        : { status };
    const { foundCount, firstProbe } = await runProbe(
      renderSelect('skin', 2) + renderSelect('k', 5),
      handleSearchRequest,
    );
    expect([foundCount, ...firstProbe.attempts.informativeInputs]).toEqual([50, 'k']);
  });

  test('when the result pages are noindex', async () => {
    const head = '<meta name="robots" content="noindex">';
    const { foundCount, findPage } = await runProbe(renderSelect('k', 5), ({ query }) =>
      createPageResponse(renderItemLinks(getRecordIds(query)), { head }),
    );
    expect([foundCount, findPage('/find?k=v3').index]).toEqual([50, 'no']);
  });

  test('that robots.txt allows, when it disallows most submissions', async () => {
    const routes = {
      '/robots.txt': createTextResponse('User-agent: *\nDisallow: /find\nAllow: /find?k=v7$\nAllow: /find?k=v31$'),
    };
    const { foundCount, submittedPaths } = await runProbe(renderSelect('k', 40), createResultsPage, { routes });
    expect([foundCount, new Set(submittedPaths)]).toEqual([20, new Set(['/find?k=v7', '/find?k=v31'])]);
  });

  test('of two forms that share a submission budget', async () => {
    const routes = {
      '/': createPageResponse(renderForm(renderSelect('k', 30)) + renderForm(renderSelect('k', 4), '/other')),
      '/other': ({ query }) => createPageResponse(renderItemLinks(getRecordIds(query), (id) => `/thing/${id}`)),
    };
    const { submittedPaths, getRequestedPaths } = await runProbe('', createResultsPage, { routes, budget: 20 });
    expect([submittedPaths.length + getRequestedPaths('/other').length, getRequestedPaths('/thing').length]).toEqual([
      20, 40,
    ]);
  });

  test.each([
    ['Japanese', '東京 料理 音楽 映画 歴史 科学 旅行 写真 自然 文化 経済 教育', 'の'],
    ['Thai', 'อาหาร ดนตรี ภาษา ทะเล ภูเขา หนังสือ ดอกไม้ กีฬา ตลาด แม่น้ำ ครู เมือง', 'และ'],
  ])('with %s words', async (_name, wordList, separator) => {
    const words = wordList.split(' ');
    const getRecordWords = (id) => [id % 12, ((id % 12) + 1 + Math.floor(id / 12)) % 12].map((index) => words[index]);
    const routes = {
      '/': createPageResponse(`${renderForm('<input name="q">')}<p>${getRecordWords(0).join(separator)}</p>`),
    };
    const handleSearchRequest = ({ query }) =>
      createPageResponse(
        createRange(48)
          .filter((id) => getRecordWords(id).includes(query.get('q')))
          .map((id) => `<li><a href="/item/${id}">${getRecordWords(id).join(separator)}</a>`)
          .join(''),
      );
    expect((await runProbe('', handleSearchRequest, { routes })).foundCount).toBe(48);
  });
});

describe('stops probing early', () => {
  const fields = `<input name="q">${renderSelect('k', 40)}${renderSelect('j', 40)}`;
  const createFailingRoute = (response, successCount) => {
    let responseCount = 0;
    return (request) => (responseCount++ < successCount ? createResultsPage(request) : response);
  };

  test.each([
    ['server errors', createPageResponse('<h1>Oops</h1>', { status: 500 })],
    ['refusals', createPageResponse('<h1>Forbidden</h1>', { status: 403 })],
    ['challenges', createPageResponse('<h1>Wait</h1>', { status: 403, headers: { 'cf-mitigated': 'challenge' } })],
    ['dropped connections', { failure: 'broken' }],
  ])('on %s, and stores no error response as a result', async (_name, response) => {
    for (const successCount of [0, 15]) {
      const { audit, firstProbe } = await runProbe(fields, createFailingRoute(response, successCount), { budget: 200 });
      expect(audit.site.submissionCount).toBeLessThanOrEqual(successCount + 4);
      expect(firstProbe.attempts.all.slice(successCount).map(({ outcome }) => outcome)).not.toContain('new');
      expect(audit.isCrawlComplete).toBe(false);
    }
  });

  test.each([
    ['in its query', (word) => `/feed?term=${word}`],
    ['in its path', (word) => `/tag/${word}`],
  ])('when only a link that echoes the query %s changes', async (_name, getHref) => {
    const handleSearchRequest = ({ query }) =>
      createPageResponse(
        renderItemLinks(createRange(10)) + `<a href="${getHref(query.get('k'))}">Follow this search</a>`,
      );
    expect((await runProbe(renderSelect('k', 40), handleSearchRequest)).submittedPaths.length).toBeLessThan(12);
  });

  test('on nofollow result pages, whose links are not requested', async () => {
    const head = '<meta name="robots" content="nofollow">';
    const { foundCount } = await runProbe(renderSelect('k', 40), ({ query }) =>
      createPageResponse(renderItemLinks(getRecordIds(query)), { head }),
    );
    expect(foundCount).toBe(0);
  });

  test('on a long select that never returns results', async () => {
    expect(
      (await runProbe(renderSelect('k', 400), createPageResponse('<p>No results.</p>'))).submittedPaths.length,
    ).toBeLessThan(20);
  });
});

describe('never submits', () => {
  test('an action value, even if a result page offers it', async () => {
    const renderFields = (extraOptions) =>
      `${renderSelect('k', 3)}<select name="action"><option>list${extraOptions}</select>`;
    const { submittedPaths } = await runProbe(renderFields(''), ({ query }) =>
      createPageResponse(renderForm(renderFields('<option>delete')) + renderItemLinks(getRecordIds(query))),
    );
    expect(submittedPaths.length).toBeGreaterThan(3);
    expect(submittedPaths.filter((path) => path.includes('delete'))).toEqual([]);
  });

  test('a form that has become ineligible since it was crawled', async () => {
    const createHomePage = ({ hits }) =>
      createPageResponse(renderForm(renderSelect('k', 3)).replace('Search', hits > 1 ? 'Delete' : 'Search'));
    expect((await runProbe('', createResultsPage, { routes: { '/': createHomePage } })).submittedPaths).toEqual([]);
  });

  test('a form whose action is outside the crawl’s path prefix', async () => {
    const routes = { '/docs/': createPageResponse(renderForm(renderSelect('k', 3))) };
    const settings = { startUrl: 'https://www.example.com/docs/', scope: 'folder' };
    expect((await runProbe('', createResultsPage, { routes, settings })).submittedPaths).toEqual([]);
  });
});

test('the depth limit counts a result page as one click from the form’s page', async () => {
  const crawlWithDepthLimit = async (maxDepth) => {
    const { submittedPaths, foundCount, audit } = await runProbe(renderSelect('k', 3), createResultsPage, {
      settings: { maxDepth },
    });
    return [submittedPaths.length > 0, foundCount, audit.isCrawlComplete];
  };
  expect(await crawlWithDepthLimit(0)).toEqual([false, 0, false]);
  expect(await crawlWithDepthLimit(2)).toEqual([true, 30, true]);
  expect(await crawlWithDepthLimit(1)).toEqual([true, 0, false]);
});

test('a report is partial if and only if the submission budget ended a probe early', async () => {
  const { submittedPaths, audit } = await runProbe(renderSelect('k', 5), createResultsPage);
  const getIncompleteReasons = async (budget) =>
    (await runProbe(renderSelect('k', 5), createResultsPage, { budget })).audit.incompleteReasons;
  expect([
    audit.incompleteReasons,
    await getIncompleteReasons(submittedPaths.length),
    await getIncompleteReasons(submittedPaths.length - 1),
  ]).toEqual([[], [], ['submissions']]);
});
