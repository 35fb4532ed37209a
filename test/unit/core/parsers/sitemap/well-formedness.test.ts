import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeSitemapProblem } from '../../../../../src/core/findings/sitemap-messages.ts';
import { parseSitemap } from '../../../../../src/core/parsers/sitemap/parse-sitemap.ts';

const URL_A = 'https://a.test/a';
const URL_B = 'https://a.test/b';
const NAMESPACES = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="urn:x"';

const wrapEntries = (entries: string) => `<?xml version="1.0"?>\n<urlset ${NAMESPACES}>\n${entries}\n</urlset>`;
/** Returns a sitemap that lists `URL_A` and `URL_B`, with `markup` inside the entry for `URL_A`. */
const createSitemap = (markup = '') =>
  wrapEntries(`<url><loc>${URL_A}</loc>${markup}</url>\n<url><loc>${URL_B}</loc></url>`);
const parseSitemapFile = (file: string | Buffer) => parseSitemap(new Uint8Array(Buffer.from(file)));

test.each([
  ['an undeclared element prefix', createSitemap('<y:title/>')],
  ['an undeclared attribute prefix', createSitemap('<x:title y:lang="en"/>')],
  ['an HTML entity', createSitemap('<x:title>Caf&eacute;</x:title>')],
  ['a reference to an illegal character', createSitemap('<x:title>&#8;</x:title>')],
  ['a control character', createSitemap('<x:title>\v</x:title>')],
  ['an invalid byte', Buffer.from(createSitemap('<x:title>é</x:title>'), 'latin1')],
  ['a duplicate attribute', createSitemap('<x:title a="1" a="2"/>')],
  ['an unquoted attribute', createSitemap('<x:title a=1 />')],
  ['two hyphens in a comment', createSitemap('<!-- a -- b -->')],
  ['the end of CDATA in text', createSitemap('<x:title>]]></x:title>')],
  ['a bare ampersand between entries', createSitemap().replace('</url>', '</url> & ')],
  ['an element after the root', `${createSitemap()}<script src="/s.js"></script>`],
  ['text after the root', `${createSitemap()}0`],
  ['a declaration that is left open', createSitemap().replace('?>', '>')],
  ['a comment that is left open', createSitemap().replace('?>', '?><!-- generated')],
  ['a long warning before the XML', `${'Warning: deprecated.\n'.repeat(500)}${createSitemap()}`],
])('reports %s as malformed and still returns every URL', async (_, file) => {
  expect(await parseSitemapFile(file)).toMatchObject({
    urls: [URL_A, URL_B],
    isComplete: true,
    problems: [{ kind: 'malformed', code: 'not-well-formed' }],
  });
});

test.each([
  createSitemap('<x:title><![CDATA[Caf&eacute; & cake]]></x:title>'),
  createSitemap('<x:title>\uFFFD &#x1F375; ]]&gt;</x:title><?target a & b?>'),
  `${createSitemap()}\n<!-- cached & compressed -->\n`,
  createSitemap().replace('?>', '?><?xml-stylesheet href="/s.xsl"?><!DOCTYPE urlset>'),
])('reports no problems for well-formed XML: %#', async (file) => {
  expect(await parseSitemapFile(file)).toMatchObject({ urls: [URL_A, URL_B], isComplete: true, problems: [] });
});

test('reports the line and column of an unescaped ampersand, even at a chunk boundary', async () => {
  for (let paddingLength = 65_536 - 200; paddingLength < 65_536 - 150; paddingLength++) {
    const { urls, problems } = await parseSitemapFile(
      createSitemap(`${' '.repeat(paddingLength)}\n<x:title>tea&cake</x:title>`),
    );
    expect(urls).toEqual([URL_A, URL_B]);
    expect(describeSitemapProblem(problems[0]!)).toMatch(/line 4, column 14 \(an & is not written as &amp;\).*&cake/);
  }
});

test('reports a space in a URL and still returns the URL', async () => {
  expect(await parseSitemapFile(createSitemap().replace(URL_B, `${URL_B} c`))).toMatchObject({
    urls: [URL_A, `${URL_B}%20c`],
    problems: [{ kind: 'bad-url' }],
  });
});

test('an error after the last entry does not change the rest of the result', async () => {
  const suffixes = ['', 'é', '?a&amp;b', '&#38;', '<![CDATA[?a&;b&c]]>', '<!-- c -->'];
  const fields = [
    '<lastmod> 2026-01-02 </lastmod>',
    '<lastmod>soon</lastmod>',
    `<x:link rel="alternate" hreflang="de" href="${URL_B}?a&amp;b"/>`,
    `<x:image><x:loc>${URL_A}.png</x:loc></x:image>`,
    '<priority>0.5</priority>',
  ];
  const entryArbitrary = fc
    .tuple(fc.constantFrom(URL_A, URL_B, '/relative'), fc.constantFrom(...suffixes), fc.shuffledSubarray(fields))
    .map(([url, suffix, children]) => `<url><loc>${url}${suffix}</loc>${children.join('\n')}</url>`);
  await fc.assert(
    fc.asyncProperty(fc.array(entryArbitrary, { minLength: 1 }), async (entries) => {
      const file = wrapEntries(entries.join(''));
      const { problems, ...recoveredContents } = await parseSitemapFile(`${file}x`);
      expect({ ...recoveredContents, problems: problems.slice(1) }).toEqual(await parseSitemapFile(file));
    }),
    { seed: 1, numRuns: 200 },
  );
});
