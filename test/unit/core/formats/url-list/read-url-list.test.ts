import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readUrlList } from '../../../../../src/core/formats/url-list/read-url-list.ts';

const URL_A = 'https://old.test/a';
const URL_B = 'https://new.test/b';
const parseListFile = (file) => readUrlList(new Uint8Array(Buffer.from(file)));
const summarizeRows = ({ rows }) =>
  rows.map(({ number, url, expectedUrl }) => [number, url, expectedUrl ?? []].flat().join(' '));
const createSitemapXml = (rootTag, entryTag) =>
  `<${rootTag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><${entryTag}><loc>${URL_A}</loc></${entryTag}></${rootTag}>`;

test.each([
  [`${URL_A}\r\n\r\n  ${URL_B}#top`, [`1 ${URL_A}`, `3 ${URL_B}`]],
  [`URL\n${URL_A},1;2\n${URL_A},3`, [`2 ${URL_A},1;2`, `3 ${URL_A},3`]],
  [`${URL_A}?to=x,${URL_B}\n${URL_A}\n${URL_B}`, [`1 ${URL_A}?to=x,${URL_B}`, `2 ${URL_A}`, `3 ${URL_B}`]],
  [`${URL_A},${URL_B}\n${URL_A}\n${URL_B}`, [`1 ${URL_A} ${URL_B}`, `2 ${URL_A}`, `3 ${URL_B}`]],
  [`${URL_A}?id=1,${URL_B}`, [`1 ${URL_A}?id=1 ${URL_B}`]],
  [`${URL_A}   ${URL_B}\n${URL_A} -> /c`, [`1 ${URL_A} ${URL_B}`, `2 ${URL_A} https://old.test/c`]],
  [`${URL_A},200\n${URL_B},404`, [`1 ${URL_A}`, `2 ${URL_B}`]],
  [`${URL_A};301`, [`1 ${URL_A}`]],
  [`URL\n${URL_A},200`, [`2 ${URL_A},200`]],
  [`${URL_A};id=1`, [`1 ${URL_A};id=1`]],
  [`Top pages,Position,Clicks\n${URL_A},4.20E+00,1.5K`, [`2 ${URL_A}`]],
  [`old.test/a,/c`, [`1 ${URL_A} https://old.test/c`]],
  [`sep=;\nAlt;Neu\n${URL_A},x;${URL_B}`, [`3 ${URL_A},x ${URL_B}`]],
  [`Redirects, May\n\nID,New URL,Old URL\n1,${URL_B},${URL_A}\n,,`, [`4 ${URL_A} ${URL_B}`]],
  [`Property,${URL_B}\nURL,Clicks\n${URL_A},3`, [`3 ${URL_A}`]],
  [`Top pages,Clicks,CTR,Position\n${URL_A},12,1.5%,3.25`, [`2 ${URL_A}`]],
  [`Address,Canonical Link Element 1\n${URL_A},${URL_B}`, [`2 ${URL_A}`]],
  [`Address,Canonical,Redirect URL\n${URL_A},${URL_A},${URL_B}`, [`2 ${URL_A} ${URL_B}`]],
  [Buffer.from(`\uFEFFURL\tZiel\r\n${URL_A}é\t${URL_B}`, 'utf16le'), [`2 ${URL_A}%C3%A9 ${URL_B}`]],
  [`URL,Title\n${URL_A},Caf\uFFFD au lait`, [`2 ${URL_A}`]],
  ['https://me:secret@old.test/a', [`1 ${URL_A}`]],
  [createSitemapXml('urlset', 'url'), [`1 ${URL_A}`]],
  [gzipSync(createSitemapXml('urlset', 'url')), [`1 ${URL_A}`]],
])('parses %j', async (file, rows) => {
  const list = await parseListFile(file);
  expect([summarizeRows(list), list.problems]).toEqual([rows, []]);
});

test.each([
  [
    `not a url\n${URL_A}\nftp://me:secret@old.test/\n/path\npage.html\n1.5\n"${URL_B}\n${URL_B}`,
    [2, 8],
    [1, 3, 4, 5, 6, 7],
  ],
  [`${URL_A}\nhttps://me:a/secret@old.test/\nhttps://me:a#secret@old.test/`, [1], [2, 3]],
  [`htp://old.test/a,${URL_B}\n${URL_A},${URL_B}`, [2], [1]],
  [`Old,New\n${URL_A},gone\n${URL_A},x,${URL_B}\n,${URL_B}\n${URL_A},${URL_B}`, [2, 5], [2, 3, 4]],
  [`${URL_A}\uFFFD\n${URL_B}`, [2], [1]],
])(
  'reports the invalid rows of %j by number and parses the remaining rows',
  async (file, parsedRowNumbers, problemRowNumbers) => {
    const { rows, unreadableRows, problems } = await parseListFile(file);
    expect(unreadableRows.map(({ number }) => number)).toEqual(
      problemRowNumbers.filter((number) => !parsedRowNumbers.includes(number)),
    );
    expect([rows, problems].map((items) => items.map(({ number }) => number))).toEqual([
      parsedRowNumbers,
      problemRowNumbers,
    ]);
    expect(JSON.stringify([problems, unreadableRows])).not.toContain('secret');
  },
);

test.each([
  ['no URL', 'URL\n'],
  ['may part columns', `${URL_A},12,340\n${URL_B},7,9`],
  ['may part columns', `${URL_A};About us`],
  ['.xlsx', 'PK\x03\x04rest'],
  ['sitemap index', createSitemapXml('sitemapindex', 'sitemap')],
  ['HTML page', '<!doctype html><html></html>'],
  ['not UTF-8', Buffer.from(URL_A, 'utf16le')],
  ['not UTF-8 text (line 2). In Excel, choose Save As and “CSV UTF-8”', Buffer.from(`${URL_B}\r\n${URL_A}é`, 'latin1')],
  ['not UTF-8', Buffer.from(`URL,Note\n${URL_A},Größe`, 'latin1')],
  ['10,000', `${URL_A}\n`.repeat(10_001)],
  ['10,000', `${URL_A}\n`.repeat(500_000)],
])('rejects a file with a message that contains “%s”', async (expectedMessage, file) => {
  expect(await parseListFile(file)).toEqual({
    rows: [],
    unreadableRows: [],
    columns: null,
    problems: [{ number: 0, message: expect.stringContaining(expectedMessage) }],
  });
});

test('a header without data rows is not reported as ambiguous URLs', async () => {
  const { rows, problems } = await parseListFile('Old site URL,New site URL');
  expect([rows, problems]).toEqual([[], [{ number: 1, message: expect.stringContaining('not an http or https URL') }]]);
});

test('a table round-trips with any delimiter, line ending, quoting and BOM', async () => {
  const url = fc.stringMatching(/^[a-z,;=?/]{0,12}$/).map((path) => new URL(`${URL_A}${path}`).href);
  const pairsArbitrary = fc.array(fc.tuple(url, fc.option(url)), { minLength: 1, maxLength: 6 });
  const formatArbitrary = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    bom: fc.boolean(),
  });
  const property = fc.asyncProperty(pairsArbitrary, formatArbitrary, async (table, options) => {
    expect(await parseListFile(stringify([['Old', 'New'], ...table], options))).toEqual({
      rows: table.map(([sourceUrl, expectedUrl], index) => ({ number: index + 2, url: sourceUrl, expectedUrl })),
      unreadableRows: [],
      columns: {
        headers: ['Old', 'New'],
        urlIndex: 0,
        targetIndex: table.some(([, expectedUrl]) => expectedUrl) ? 1 : null,
      },
      problems: [],
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('any text produces at least one row or problem', async () => {
  const textArbitrary = fc.string({
    unit: fc.constantFrom(URL_A, '/', '"', ',', ';', '\t', '\n', ' ', 'URL', 'sep=', '<'),
  });
  const property = fc.asyncProperty(textArbitrary, async (file) => {
    const { rows, problems } = await parseListFile(file);
    expect(rows.length + problems.length).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a path after a comma is the expected target even if few lines have one, except inside a query', async () => {
  const lines = [
    'https://a.test/old,/new',
    'https://a.test/b',
    'https://a.test/c',
    'https://a.test/d',
    'https://a.test/?in=/x,/y',
  ];
  const { rows } = await readUrlList(new TextEncoder().encode(lines.join('\n')));
  expect(rows[0]).toMatchObject({ url: 'https://a.test/old', expectedUrl: 'https://a.test/new' });
  expect(rows[4]).toMatchObject({ url: 'https://a.test/?in=/x,/y', expectedUrl: null });
});
