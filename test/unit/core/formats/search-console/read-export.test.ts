import * as fc from 'fast-check';
import { strToU8, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parseCount } from '../../../../../src/core/formats/search-console/click-counts.ts';
import { combineImports } from '../../../../../src/core/formats/search-console/combine-imports.ts';
import { readSearchConsoleExport } from '../../../../../src/core/formats/search-console/read-export.ts';
import { CrawlsightError } from '../../../../../src/core/model/crawlsight-error.ts';
import { createSettings } from '../../../../../src/core/model/settings.ts';

const HOME = 'https://site.test/';
const TEA = 'https://site.test/tea';
const PAGES_CSV = `Top pages,Clicks,Impressions,CTR,Position\n${HOME},1234,20000,6.17%,3.1\n${TEA},0,8,0%,40\n`;
const QUERIES_CSV = `Top queries,Clicks,Impressions,CTR,Position\ntea,5,9,55%,1\noolong,4,9,44%,2\n${TEA},1,9,11%,1\n`;
const TABLE_CSV = `URL,Last crawled\n${HOME},2026-05-01\n${TEA},1970-01-01\n`;
const METADATA_CSV = 'Property,Value\nSitemap,All known pages';
const CLICK_ROWS = [
  { url: HOME, clicks: 1234 },
  { url: TEA, clicks: 0 },
];
const DATE_ROWS = [{ url: HOME, lastCrawled: '2026-05-01' }, { url: TEA }];

const createZip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const readExport = (content: string | Uint8Array) =>
  readSearchConsoleExport('export', Uint8Array.from(typeof content === 'string' ? strToU8(content) : content));

/** Returns a zip file with data descriptors, whose entries all have the same undecodable name. */
function createStreamedZip(...texts: string[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  for (const text of texts) {
    const entry = new ZipDeflate('NAME.csv');
    zip.add(entry);
    entry.push(strToU8(text), true);
  }
  zip.end();
  return Buffer.from(Buffer.concat(chunks).toString('latin1').replaceAll('NAME', '\x83\x79\x81\x5B'), 'latin1');
}

test.each<[string, string | Uint8Array]>([
  ['English', PAGES_CSV],
  ['a BOM and CRLF', `\uFEFF${PAGES_CSV.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${PAGES_CSV.replaceAll(',', '\t')}`, 'utf16le')],
  [
    'German, from a spreadsheet in Windows-1252',
    Buffer.from(`Die häufigsten Seiten;Klicks;Impressionen;CTR\n${HOME};1.234;20.000;6,17%\n${TEA};0;8;0%`, 'latin1'),
  ],
  ['French numbers', `Pages,Clics,Impressions,CTR\n${HOME},1\u202F234,20 000,"6,17 %"\n${TEA},0,8,0 %`],
  ['an unlisted language', `Bogagga,Gujis,Aragti,CTR,Booska\n${HOME},1234,20000,6.17%,3\n${TEA},0,8,0%,40`],
  ['a date comparison', `P,Last 7 days Clicks,Previous 7 days Clicks\n${HOME},1234,7\n${TEA},0,5`],
  ['a date comparison in an unlisted language', `P,a,b,c,d,e,f\n${HOME},1234,7,2000,9,6%,7%\n${TEA},0,5,8,9,0%,5%`],
  ['reordered columns, a title and a total', `May\n\nViews,Page,Clicks\n9,${HOME},1234\n9,${TEA},0\n18,Total,1234`],
  ['fragments and other spellings', `Page,Clicks\n${HOME},1200\n${TEA},0\nHTTPS://SITE.test:443#a,34\n${HOME}%74ea,0`],
  [
    'a zip file',
    createZip({ 'Queries.csv': QUERIES_CSV, 'Pages.csv': PAGES_CSV, 'F.csv': `Filter,Value\nPage,${TEA}` }),
  ],
  ['a zip file from macOS', createZip({ 'a/Pages.csv': PAGES_CSV, '__MACOSX/a/._Pages.csv': '\0\x05\x16\x07' })],
  ['entry names that are not UTF-8', createStreamedZip(PAGES_CSV, QUERIES_CSV)],
])('reads a Performance export: %s', (_name, content) => {
  expect(readExport(content)).toMatchObject([{ kind: 'performance', rows: CLICK_ROWS }]);
});

test.each([
  [`${METADATA_CSV}\nIssue,"Duplicate, Google chose different canonical than user"`, 'indexing', /^Duplicate, Google/],
  ['\uFEFFプロパティ,値\nサイトマップ,既知のすべてのページ\n問題,見つかりませんでした（404）', 'indexing', /404/],
  [`Omaisuus;Arvo\nSivustokartta;${HOME}s.xml\nOngelma;Ei löytynyt`, 'indexing', /^Ei löytynyt$/],
  [METADATA_CSV, 'indexed', /^null$/],
  [`Property,Value\nSitemap,${HOME}s.xml`, 'indexed', /^null$/],
  ['Property,Value\nIssue,HTTPS not evaluated', 'indexing', /^null$/],
])('reads the state of an indexing export from %j', (metadata, kind, namePattern) => {
  const imports = readExport(createZip({ 'a.csv': 'Date,Pages\n2026-05-01,2', 'b.csv': TABLE_CSV, 'c.csv': metadata }));
  expect(imports).toMatchObject([{ kind, rows: DATE_ROWS }]);
  expect(String(imports[0]!.stateName)).toMatch(namePattern);
});

test('finds the crawl dates in any column, and accepts a list that Google never crawled', () => {
  expect(readExport(`Last crawled,URL\n2026-05-01,${HOME}\n1970-01-01,${TEA}`)[0]!.rows).toEqual(DATE_ROWS);
  expect(readExport(`URL,Last crawled\n${TEA},N/A`)[0]!.rows).toEqual([{ url: TEA }]);
});

test('a table without its metadata has no state, and each directory of a zip file has its own', () => {
  expect(readExport(TABLE_CSV)).toMatchObject([{ kind: 'indexing', stateName: null, rows: DATE_ROWS }]);
  const zip = createZip({
    'a/Table.csv': TABLE_CSV,
    'a/Metadata.csv': METADATA_CSV,
    'b/Table.csv': TABLE_CSV,
    'b/Metadata.csv': `${METADATA_CSV}\nIssue,Soft 404`,
  });
  expect(readExport(zip)).toMatchObject([{ kind: 'indexed' }, { stateName: 'Soft 404' }]);
});

test.each<[string, string | Uint8Array]>([
  ['“Top queries” lists no page URLs', QUERIES_CSV],
  [
    'overview',
    createZip({ 'a.csv': 'Reason,Source,Validation,Pages\nSoft 404,Website,Passed,3', 'b.csv': METADATA_CSV }),
  ],
  ['workbook', createZip({ '[Content_Types].xml': '<Types/>' })],
  ['workbook', Uint8Array.fromHex('d0cf11e0a1b11ae1')],
  ['no CSV file', createZip({ 'inner.zip': 'PK' })],
  ['truncated', createZip({ 'Pages.csv': PAGES_CSV }).subarray(0, 100)],
  ['over 20 MB of tables', createStreamedZip(' '.repeat(21_000_000))],
  ['over 50,000 rows', 'a\n'.repeat(100_001)],
  ['empty', ''],
  ['a header and no rows', 'Top pages,Clicks,Impressions,CTR,Position\n'],
  ['neither a column of clicks', `Top pages,Impressions\n${HOME},1234`],
  ['Row 2 has “1.2K” as its clicks', `Page,Clicks\n${HOME},1.2K`],
  ['Row 2 has a URL that is not UTF-8', Buffer.from(`Page,Clicks\n${HOME}é,1`, 'latin1')],
])('rejects a file with the message: %s', (message, content) => {
  expect(() => readExport(content)).toThrow(message);
});

test('rejects another site’s export, accepts a domain property, and replaces an import of the same name', () => {
  const imports = readExport(PAGES_CSV);
  expect(() => combineImports(createSettings('crawl', 'https://other.test/'), [], imports)).toThrow(
    'for site.test, not for other.test',
  );
  expect(combineImports(createSettings('crawl', 'https://www.site.test/'), imports, imports)).toEqual(imports);
});

test('parses a count in any locale', async () => {
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'ru', 'ar-EG', 'fa');
  await fc.assert(
    fc.property(fc.nat(), locales, (count, locale) => {
      expect(parseCount(count.toLocaleString(locale))).toBe(count);
    }),
    { seed: 1 },
  );
  expect(['12.0', '1.5', '0.125', '-1', '1E+03', ''].map(parseCount)).toEqual([12, null, null, null, null, null]);
});

test('reads back any generated table', async () => {
  const rowsArbitrary = fc.uniqueArray(fc.tuple(fc.stringMatching(/^[a-z,;=]{1,8}$/), fc.nat(99_999)), {
    minLength: 1,
    selector: ([path]) => path,
  });
  await fc.assert(
    fc.property(rowsArbitrary, fc.constantFrom(',', ';', '\t'), fc.boolean(), (rows, delimiter, isZipped) => {
      const formatCell = (cell: string) => (cell.includes(delimiter) ? `"${cell}"` : cell);
      const records = rows.map(([path, clicks]) => [HOME + path, clicks.toLocaleString('en'), '100000', '1,5%']);
      const text = [['A', 'B', 'C', 'D'], ...records].map((cells) => cells.map(formatCell).join(delimiter)).join('\n');
      expect(readExport(isZipped ? createZip({ 'a.csv': text }) : text)[0]!.rows).toEqual(
        rows.map(([path, clicks]) => ({ url: HOME + path, clicks })),
      );
    }),
    { seed: 1 },
  );
});

test('a corrupted file is read, or rejected with a message for the user', async () => {
  const samples = [strToU8(PAGES_CSV), createZip({ 'a.csv': TABLE_CSV, 'b.csv': METADATA_CSV })];
  const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 5 });
  await fc.assert(
    fc.property(fc.constantFrom(...samples), mutations, (sample, changes) => {
      const bytes = sample.slice();
      for (const [offset, byte] of changes) bytes[offset % bytes.length] = byte;
      try {
        return readExport(bytes).length > 0;
      } catch (error) {
        return error instanceof CrawlsightError;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
