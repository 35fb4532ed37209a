import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readUrlList } from '../../../../../src/core/formats/url-list/read-url-list.ts';

const OLD_URL = 'https://old.test/blog/a';
const NEW_URL = 'https://new.test/b';
const OTHER_URL = 'https://other.test/c';
const readList = (file: string, selection?) => readUrlList(new TextEncoder().encode(file), selection);

async function readPairs(file: string, selection?) {
  const { rows, problems } = await readList(file, selection);
  expect(problems).toEqual([]);
  return rows.map(({ url, expectedUrl }) => [url, expectedUrl]);
}

test.each([
  'Old site URL,New site URL',
  'Old URL,Expected canonical URL',
  'Old URL,Canonical',
  'Old domain,New domain',
  'Live site,Staging site',
  'URL on old host,URL on new host',
  'Redirect from,Redirect to',
  'URL to redirect,Redirect to',
  'Old URL,New URL (from the sitemap)',
  'Old URL,New URL for the old page',
  'URL (old),URL (new)',
  'source_url,targetUrl',
  'Alte URL,Neue URL',
  'Stary adres,Nowy adres',
])('detects the target column in the header %s', async (header) => {
  expect(await readPairs(`${header}\n${OLD_URL},${NEW_URL}`)).toEqual([[OLD_URL, NEW_URL]]);
  expect(await readPairs(`${header}\n${OLD_URL},teas/sencha`)).toEqual([[OLD_URL, 'https://old.test/teas/sencha']]);
});

test.each([
  [`New site URL,Old site URL\n${NEW_URL},${OLD_URL}`, NEW_URL],
  [`URL,Final URL,Expected URL\n${OLD_URL},${OTHER_URL},${NEW_URL}`, NEW_URL],
  [`Old URL,New canonical,New URL\n${OLD_URL},${OTHER_URL},${NEW_URL}`, NEW_URL],
  [`Old URL,New section,New URL\n${OLD_URL},teas,about`, 'https://old.test/about'],
  [`Old URL,Redirect type,Target\n${OLD_URL},permanent,about`, 'https://old.test/about'],
  [`${OLD_URL}\tabout`, 'https://old.test/about'],
  [`${OLD_URL}\tabout-us\t301`, 'https://old.test/about-us'],
  [`${OLD_URL} -> about`, 'https://old.test/about'],
  [`URL,New users\n${OLD_URL},12`, null],
  [`URL,Target keyword\n${OLD_URL},green-tea`, null],
  [`URL,Redirected\n${OLD_URL},yes`, null],
  [`URL,Section\n${OLD_URL},teas`, null],
  [`URL,Content\n${OLD_URL},text/html`, null],
  [`URL,Last crawled\n${OLD_URL},01/02/2024`, null],
  [`URL,Site\n${OLD_URL},https://old.test/`, null],
  [`Old URL,New image URL\n${OLD_URL},${NEW_URL}`, null],
  [`Old URL,Referrer\n${OLD_URL},${NEW_URL}`, null],
])('in %j the expected target is %s', async (file, expected) => {
  expect(await readPairs(file)).toEqual([[OLD_URL, expected]]);
});

test.each([
  ['about', 'https://old.test/about'],
  ['about.html', 'https://old.test/about.html'],
  ['index.php?id=4', 'https://old.test/index.php?id=4'],
  ['index.php/teas', 'https://old.test/index.php/teas'],
  ['thé/', 'https://old.test/th%C3%A9/'],
  ['./b', 'https://old.test/blog/b'],
  ['?page=2', `${OLD_URL}?page=2`],
  ['new.test/b', NEW_URL],
])('resolves the target %s to %s', async (target, expected) => {
  expect(await readPairs(`Old,New\n${OLD_URL},${target}`)).toEqual([[OLD_URL, expected]]);
});

test.each(['410', '#N/A', 'TBD', 'ask the client', 'htp://new.test/b', 'https//new.test/b'])(
  'records a targetError for the target %s',
  async (text) => {
    const { rows } = await readList(`Old URL,New URL\n${OLD_URL},${text}`);
    expect(rows).toEqual([{ number: 2, url: OLD_URL, expectedUrl: null, targetError: { code: 'not-url', text } }]);
  },
);

const CSV_TABLE = `URL,Canonical,Redirect URL\n${OLD_URL},${OTHER_URL},${NEW_URL}`;

test.each([
  [{ target: 'canonical' }, [OLD_URL, OTHER_URL]],
  [{ target: null }, [OLD_URL, null]],
  [{ url: '2' }, [OTHER_URL, NEW_URL]],
  [{ url: 'Redirect URL', target: '1' }, [NEW_URL, OLD_URL]],
])('the column selection %j overrides detection', async (selection, expectedPair) => {
  expect(await readPairs(CSV_TABLE, selection)).toEqual([expectedPair]);
});

test.each([
  [{ target: 'New' }, 'no column “New”. It has column 1 “URL”, column 2 “Canonical”'],
  [{ url: '0' }, 'no column “0”'],
  [{ url: '1', target: 'URL' }, 'cannot both be column 1'],
])('rejects the column selection %j', async (selection, message) => {
  expect(await readList(CSV_TABLE, selection)).toMatchObject({
    rows: [],
    problems: [{ message: expect.stringContaining(message) }],
  });
});

test('a non-empty cell under "New URL" is never dropped: it is a target or an error', async () => {
  const cellArbitrary = fc
    .string({ unit: fc.constantFrom(...'ab1/.:?#@%- é'.split(''), 'https://'), minLength: 1 })
    .filter((text) => text.trim() !== '');
  const property = fc.asyncProperty(cellArbitrary, async (target) => {
    const { rows } = await readList(`Old URL\tNew URL\n${OLD_URL}\t${target}`);
    expect(rows[0]!.expectedUrl ?? rows[0]!.targetError).toBeTruthy();
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
