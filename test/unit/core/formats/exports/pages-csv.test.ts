import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPagesCsv } from '../../../../../src/core/formats/exports/pages-csv.ts';
import { MAX_LINK_COUNT } from '../../../../../src/core/model/site.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  resolveSiteUrl,
  type SiteSpec,
} from '../../../site-builder.ts';

async function createRowLookup(spec: SiteSpec) {
  const rows = parse<Record<string, string>>(formatPagesCsv(await buildAudit(spec)), { bom: true, columns: true });
  return (path: string) => rows.find(({ Address }) => Address === resolveSiteUrl(path))!;
}

test('the file starts with a byte order mark and Screaming Frog’s columns', async () => {
  const [headerRow] = formatPagesCsv(await buildAudit({})).split('\r\n');
  expect(headerRow!.replaceAll('"', '')).toMatch(
    /^\ufeffAddress,Content Type,Status Code,Status,Indexability,Indexability Status,Title 1,Meta Description 1,H1-1,Meta Robots 1,X-Robots-Tag 1,Meta Refresh 1,Canonical Link Element 1,Crawl Depth,Inlinks,Unique Inlinks,Outlinks,Response Time,Redirect URL,Redirect Type,Crawl Timestamp,/,
  );
});

test('each outcome uses Screaming Frog’s values, and unknown values are empty', async () => {
  const getRow = await createRowLookup({
    robots: 'User-agent: *\nDisallow: /blocked',
    pages: {
      '/': buildPageHtml('', `<h1>Chá</h1>${buildLinksHtml('/blocked', '/later')}`),
      '/hidden': buildPageHtml(buildMetaTag('noindex, follow')),
      '/copy': buildPageHtml(buildCanonicalTag('/')),
      '/old': buildRedirectStub('/'),
      '/refresh': buildPageHtml('<meta http-equiv=refresh content="0; url=/">'),
      '/gone': { status: 404 },
      '/down': { status: 500 },
      '/slow': { failure: { kind: 'timeout', detail: '' } },
    },
  });
  for (const [path, expected] of Object.entries({
    '/': '200|OK|Indexable||',
    '/blocked': '0|Blocked by robots.txt|Non-Indexable|Blocked by robots.txt|',
    '/later': '||||',
    '/hidden': '200|OK|Non-Indexable|noindex|',
    '/copy': '200|OK|Non-Indexable|Canonicalised|',
    '/old': '301|Moved Permanently|Non-Indexable|Redirected|HTTP Redirect',
    '/refresh': '200|OK|Non-Indexable|Redirected|MetaRefresh Redirect',
    '/gone': '404|Not Found|Non-Indexable|Client Error|',
    '/down': '500|Internal Server Error|Non-Indexable|Server Error|',
    '/slow': '0|Connection Timeout||No Response|',
  })) {
    const columnNames = ['Status Code', 'Status', 'Indexability', 'Indexability Status', 'Redirect Type'];
    expect(columnNames.map((name) => getRow(path)[name]).join('|'), path).toBe(expected);
  }
  expect(getRow('/')).toMatchObject({ 'H1-1': 'Chá', 'Crawl Depth': '0', 'Crawl Timestamp': '2027-01-01 00:00:00' });
  expect(getRow('/hidden')['Meta Robots 1']).toBe('noindex, follow');
  expect(getRow('/old')['Redirect URL']).toBe(resolveSiteUrl('/'));
});

test('Inlinks counts repeated links up to MAX_LINK_COUNT, and Unique Inlinks counts source pages', async () => {
  const getRow = await createRowLookup({
    pages: {
      '/': buildPageHtml(
        '',
        `${buildLinksHtml('/a', '/a#x', 'a', '/b', '/', 'https://other.test/')}<a href=/a rel=nofollow>`,
      ),
      '/a': buildPageHtml('', buildLinksHtml(...Array<string>(100).fill('/b'))),
      '/b': buildPageHtml('', buildLinksHtml('/a')),
    },
  });
  expect(getRow('/a')).toMatchObject({ Inlinks: '5', 'Unique Inlinks': '2' });
  expect(getRow('/b')).toMatchObject({ Inlinks: String(MAX_LINK_COUNT + 1), 'Unique Inlinks': '2' });
  expect(getRow('/')).toMatchObject({ Inlinks: '0', Outlinks: '5' });
});

test('text from the site cannot produce a formula, an extra row or an oversized cell', async () => {
  const unit = fc.constantFrom('=', '+', '-', '@', ' ', '\t', '\r', '\n', '"', ',', '\0', 'a');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (text) => {
      const getRow = await createRowLookup({
        pages: { '/': { body: `<title>${text}</title>`, headers: [['x-robots-tag', text + 'x'.repeat(40_000)]] } },
      });
      for (const cell of Object.values(getRow('/'))) {
        expect(cell).not.toMatch(/^\s*[=+@-]|\p{Cc}/u);
        expect(cell.length).toBeLessThan(32_767);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
