import { describe, expect, test } from 'vitest';
import { getProbeSummaries } from '../../../../src/core/audit/probe-summaries.ts';
import { replayProbes } from '../../../../src/core/audit/probe/replay.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { getFormKey } from '../../../../src/core/parsers/forms/form-key.ts';
import { createLibrarySite } from '../../../sites/library-site.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore } from '../fake-web.ts';

const createProbeSettings = (maxSubmissions, overrides = {}) => ({
  maxPages: 5000,
  probe: { maxSubmissions, formKey: null },
  ...overrides,
});

async function runProbe(options, budget, routes = {}) {
  const site = createLibrarySite(options);
  const web = createFakeWeb({ '*': site.handleRequest, ...routes });
  const result = await crawlFakeWeb(web, createProbeSettings(budget));
  const [form] = replayProbes(result.audit.site.probeSteps).values();
  return {
    ...site,
    ...result,
    web,
    informativeInputs: [...form.attempts.informativeInputs].sort(),
    attempts: form.attempts.all,
  };
}

const generateRussianWord = (index) => `сл${Array.from(String(index), (digit) => 'абвгдежзик'[digit]).join('')}`;

describe('finds the records', () => {
  test.each([
    ['two menus', { size: 600, menus: { genre: 8, shelf: 9 } }, 110, 0.99, ['genre', 'shelf']],
    ['three menus', { size: 900, menus: { genre: 4, shelf: 5, form: 4 } }, 170, 0.99, ['form', 'genre', 'shelf']],
    [
      'menus without “Any”',
      { size: 300, menus: { genre: 5, shelf: 6 }, requiresSelection: true },
      45,
      0.99,
      ['genre', 'shelf'],
    ],
    ['paged results', { size: 300, menus: { genre: 8, shelf: 9 }, isPaginated: true }, 60, 1, ['genre', 'shelf']],
    [
      'a sort menu',
      { size: 600, menus: { genre: 8, shelf: 9 }, hasSortMenu: true },
      140,
      0.97,
      ['genre', 'shelf', 'sort'],
    ],
    [
      'a menu of page sizes',
      { size: 600, menus: { genre: 8, shelf: 9 }, hasPageSizeMenu: true },
      150,
      0.97,
      ['genre', 'rows', 'shelf'],
    ],
    ['dependent menus', { size: 400, menus: { county: 8 }, hasDependentMenu: true }, 55, 0.98, ['county', 'town']],
    ['a number field', { size: 400, hasYearField: true }, 40, 0.98, ['year']],
    ['a text box', { size: 500, textBox: 'required' }, 130, 0.9, ['q']],
    ['a Russian text box', { size: 500, textBox: 'required', generateWord: generateRussianWord }, 130, 0.9, ['q']],
    [
      'a text box beside menus',
      { size: 800, textBox: 'optional', menus: { genre: 5, shelf: 4 } },
      150,
      0.85,
      ['genre', 'q', 'shelf'],
    ],
    ['menus that need a word', { size: 500, textBox: 'required', menus: { genre: 6 } }, 130, 0.9, ['genre', 'q']],
    [
      'records without links',
      { size: 600, menus: { genre: 8, shelf: 9 }, hasUnlinkedRecords: true },
      110,
      0.98,
      ['genre', 'shelf'],
    ],
    [
      'an advert that is a link',
      { size: 600, menus: { genre: 8, shelf: 9 }, hasLinkedAdvert: true },
      110,
      0.98,
      ['genre', 'shelf'],
    ],
  ])('%s', async (_name, options, budget, minCoverage, informativeInputs) => {
    const result = await runProbe(options, budget);
    expect(result.submissions.length).toBeLessThanOrEqual(budget);
    expect(result.listedIds.size / options.size).toBeGreaterThanOrEqual(minCoverage);
    expect(result.informativeInputs).toEqual(informativeInputs);
    expect(result.attempts.every(({ overrides }) => Object.keys(overrides).length <= 3)).toBe(true);
  });
});

test('stops early on a form that only reorders its results, and stores one result page', async () => {
  const { submissions, informativeInputs, audit } = await runProbe({ size: 15, hasSortMenu: true }, 100);
  expect([submissions.length, informativeInputs]).toEqual([5, []]);
  expect(audit.pages.filter(({ via }) => via === 'form')).toHaveLength(1);
});

test('stops early on a form whose records are all reachable by links', async () => {
  const bookPaths = Array.from({ length: 300 }, (_, index) => `/books/${index}`);
  const options = { size: 300, textBox: 'required', menus: { genre: 20 } };
  const homeRoutes = {
    '/': () => createPageResponse(createLibrarySite(options).handleRequest({ path: '/' }).body + renderLinks('/all')),
    '/all': createPageResponse(renderLinks(...bookPaths)),
  };
  expect((await runProbe(options, 200, homeRoutes)).submissions.length).toBeLessThan(40);
});

test('every generated URL is checked against robots.txt', async () => {
  const robots = { '/robots.txt': createTextResponse('User-agent: *\nDisallow: /*genre=genre1') };
  const { submissions } = await runProbe({ size: 100, menus: { genre: 6 } }, 50, robots);
  expect(submissions.some((path) => path.includes('genre2'))).toBe(true);
  expect(submissions.filter((path) => path.includes('genre1'))).toEqual([]);
});

test('result pages do not count towards the page budget, but the pages that they link to do', async () => {
  const site = createLibrarySite({ size: 100, menus: { genre: 6 } });
  const otherPaths = Array.from({ length: 50 }, (_, index) => `/other${index}`);
  const web = createFakeWeb({
    '*': site.handleRequest,
    '/': createPageResponse(site.handleRequest({ path: '/' }).body + renderLinks(...otherPaths)),
  });
  await crawlFakeWeb(web, createProbeSettings(8, { maxPages: 20 }));
  const countRequests = (prefix) => web.getPaths().filter((path) => path.startsWith(prefix)).length;
  expect([countRequests('/other'), countRequests('/books'), countRequests('/find')]).toEqual([9, 10, 8]);
});

test('probes a single selected form, and follows the redirect of a result page', async () => {
  const renderSelectForm = (action) => `<form action="${action}"><select name="k"><option>a<option>b</select></form>`;
  const web = createFakeWeb({
    '/': createPageResponse(renderSelectForm('/one') + renderSelectForm('/two')),
    '/two': ({ query }) => createRedirectResponse(`/list/${query.get('k')}`, 302),
    '/list/a': createPageResponse(renderLinks('/a1', '/a2', '/a3')),
    '/list/b': createPageResponse(renderLinks('/b1', '/b2', '/b3')),
    '*': createPageResponse(),
  });
  const [, secondForm] = (await crawlFakeWeb(web)).audit.start.record.html.forms;
  const { findPage } = await crawlFakeWeb(web, { probe: { maxSubmissions: 10, formKey: getFormKey(secondForm) } });
  expect([findPage('/two?k=b').via, findPage('/list/b').via, findPage('/b3').reason]).toEqual([
    'form',
    'redirect',
    'indexable',
  ]);
  expect(web.getPaths().filter((path) => path.startsWith('/one'))).toEqual([]);
});

test('a probe that crashes repeatedly resumes from its stored steps and makes the same submissions', async () => {
  const options = { size: 200, textBox: 'optional', menus: { genre: 5 } };
  const getProbeUrls = ({ site }) => site.probeSteps.map((step) => step.url);
  const createDeterministicRoute = () => {
    const responseCache = new Map();
    const site = createLibrarySite(options);
    return (request) => responseCache.getOrInsertComputed(request.path, () => site.handleRequest(request));
  };
  const web = createFakeWeb({ '*': createDeterministicRoute() });
  const uninterrupted = await crawlFakeWeb(web, createProbeSettings(30));
  const store = createMemoryStore();
  const { commit } = store;
  let result;
  let crashCount = 0;
  while (!result) {
    let commitCount = 0;
    store.commit = (run, batch) => (commitCount++ > 12 ? Promise.reject(new Error('dead')) : commit(run, batch));
    result = await crawlFakeWeb(web, createProbeSettings(30), { store }).catch(() => null);
    crashCount += Number(!result);
  }
  expect(crashCount).toBeGreaterThan(5);
  expect(getProbeUrls(result.audit)).toEqual(getProbeUrls(uninterrupted.audit));
  expect(result.audit.pages.map(({ url }) => url)).toEqual(uninterrupted.audit.pages.map(({ url }) => url));
});

test('a filter over already linked records is informative, although it finds no new URL', async () => {
  const form =
    '<form action="/"><select name="kind"><option value="">Any<option>a<option>b</select><input name="q"></form>';
  const recordPaths = ['/a1', '/a2', '/b1', '/b2'];
  const createListPage = ({ query }) =>
    createPageResponse(
      `${form}<p>Fine things</p>${renderLinks(...recordPaths.filter((path) => path.includes(query.get('kind') ?? '')))}`,
    );
  const { audit } = await crawlFakeWeb(
    createFakeWeb({ '/': createListPage, '*': createPageResponse() }),
    createProbeSettings(50),
  );
  const [formProbe] = replayProbes(audit.site.probeSteps).values();
  expect([...formProbe.attempts.informativeInputs]).toEqual(['kind']);
  expect(audit.site.formResultIds.size).toBe(0);
  expect(getFindings(audit).map(({ id }) => id)).toContain('form-endless-urls');
});

test('the page growth ends at the number of pages found, including those behind paged results', async () => {
  const { audit } = await runProbe({ size: 120, menus: { genre: 3 }, isPaginated: true }, 10);
  const [{ pages, pageGrowth, submissions }] = getProbeSummaries(audit).values();
  expect(pages.length).toBeGreaterThan(50);
  expect([pageGrowth.length, pageGrowth.at(-1)]).toEqual([submissions, pages.length]);
});
