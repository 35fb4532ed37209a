import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSitemapProblem } from '../../../../../src/core/findings/sitemap-messages.ts';
import { parseSitemap } from '../../../../../src/core/parsers/sitemap/parse-sitemap.ts';
import { SITEMAP_LIMITS } from '../../../../../src/core/parsers/sitemap/sitemap-limits.ts';

const URL_A = 'https://a.test/a';
const URL_B = 'https://a.test/b';
const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
const createEntry = (loc, extraXml = '') => `<url><loc>${loc}</loc>${extraXml}</url>`;
const createUrlsetXml = (body) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="${SITEMAP_NAMESPACE}">${body}</urlset>`;
const parseSitemapFile = (file, options = {}) => parseSitemap(new Uint8Array(Buffer.from(file)), options);
const getProblemKinds = ({ problems }) => problems.map(({ kind }) => kind);
const generateUrls = (count) => Array.from({ length: count }, (_, index) => `https://a.test/${index}`);
const VALID_SITEMAP = createUrlsetXml(createEntry(URL_A) + createEntry(URL_B));

describe('valid files', () => {
  test.each([
    ['urlset', VALID_SITEMAP],
    ['urlset', `\uFEFF${VALID_SITEMAP.replaceAll('><', '>\r\n\t<')}`],
    ['urlset', gzipSync(VALID_SITEMAP)],
    [
      'urlset',
      `<s:urlset xmlns:s="${SITEMAP_NAMESPACE}"><s:url><s:loc>${URL_A}</s:loc></s:url><s:url><s:loc>${URL_B}</s:loc></s:url></s:urlset>`,
    ],
    [
      'urlset',
      createUrlsetXml(
        `<!-- ${createEntry('https://a.test/old')} -->${createEntry(`\n<![CDATA[${URL_A}]]>\n`)}${createEntry(`${URL_B}#top`)}`,
      ),
    ],
    [
      'urlset',
      createUrlsetXml(
        `<url><i:image xmlns:i="urn:image"><i:loc>${URL_A}.png</i:loc></i:image><loc>${URL_A}</loc></url>${createEntry(URL_B, '<t a=">"><![CDATA[</url>]]></t>')}`,
      ),
    ],
    ['text', `\uFEFF${URL_A}\r\n\r\n ${URL_B} `],
    ['text', `${URL_A}\r${URL_B}\r`],
    [
      'rss',
      `<rss><channel><link>${URL_A}/</link><image><url>${URL_A}.png</url></image><item><link>${URL_A}</link></item><item><link>${URL_B}</link></item></channel></rss>`,
    ],
    [
      'atom',
      `<feed><link href="${URL_A}/"/><entry><link rel="edit" href="${URL_A}/e"/><link href="${URL_A}"/></entry><entry><link rel="alternate" href="${URL_B}"/></entry></feed>`,
    ],
  ])('parses the %s format in case %#', async (format, file) => {
    expect(await parseSitemapFile(file)).toMatchObject({
      format,
      urls: [URL_A, URL_B],
      isComplete: true,
      problems: [],
    });
  });

  test('a sitemap index has child sitemaps and no page URLs', async () => {
    const file = `<sitemapindex xmlns="${SITEMAP_NAMESPACE}"><sitemap><loc>${URL_A}</loc></sitemap></sitemapindex>`;
    expect(await parseSitemapFile(file)).toMatchObject({
      format: 'index',
      urls: [],
      childSitemapUrls: [URL_A],
      problems: [],
    });
  });

  test('decodes character references once, and not inside CDATA', async () => {
    const { urls, problems } = await parseSitemapFile(
      createUrlsetXml(createEntry(`${URL_A}?a&#38;b&#x26;c&amp;amp;`) + createEntry(`<![CDATA[${URL_B}?a&amp;b&c]]>`)),
    );
    expect([urls, problems]).toEqual([[`${URL_A}?a&b&c&amp;`, `${URL_B}?a&amp;b&c`], []]);
  });

  test('each alternate references the index of its entry', async () => {
    const link = `<xhtml:link xmlns:xhtml="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="de" href="${URL_A}?a&amp;b"/>`;
    expect(
      (
        await parseSitemapFile(
          createUrlsetXml(createEntry('/relative', link) + createEntry(URL_A) + createEntry(URL_B, link)),
        )
      ).alternates,
    ).toEqual([[1, 'de', `${URL_A}?a&b`]]);
  });

  test.each([
    ['2024', Date.UTC(2024, 0)],
    ['2024-02-29', Date.UTC(2024, 1, 29)],
    ['2024-03-01T10:00+02:00', Date.UTC(2024, 2, 1, 8)],
    ['2023-02-29', 0],
    ['2024-03-01T10:00:00', 0],
    ['01/02/2024', 0],
  ])('parses the lastmod %s', async (lastmodText, expectedTime) => {
    const contents = await parseSitemapFile(createUrlsetXml(createEntry(URL_A, `<lastmod>${lastmodText}</lastmod>`)));
    expect([contents.lastmods, getProblemKinds(contents)]).toEqual([
      [expectedTime],
      expectedTime ? [] : ['bad-lastmod'],
    ]);
  });
});

describe('invalid files', () => {
  test.each([
    ['blank lines first', `\n\n${VALID_SITEMAP}`, [URL_A, URL_B], true],
    ['a server warning first', `<br /><b>Warning</b>: oops\n${VALID_SITEMAP}`, [URL_A, URL_B], true],
    ['no namespace', VALID_SITEMAP.replace(/ xmlns="[^"]*"/, ''), [URL_A, URL_B], true],
    ['a bare ampersand', createUrlsetXml(createEntry(`${URL_A}?a=1&copy=2`)), [`${URL_A}?a=1&copy=2`], true],
    ['UTF-16', Buffer.from(`\uFEFF${VALID_SITEMAP}`, 'utf16le'), [URL_A, URL_B], true],
    [
      'declared Latin-1',
      Buffer.from(createUrlsetXml(createEntry(`${URL_A}é`)).replace('UTF-8', 'ISO-8859-1'), 'latin1'),
      [`${URL_A}%C3%A9`],
      true,
    ],
    [
      'two files joined',
      createUrlsetXml(createEntry(URL_A)) + createUrlsetXml(createEntry(URL_B)),
      [URL_A, URL_B],
      true,
    ],
    [
      'undeclared Latin-1',
      Buffer.from(createUrlsetXml(createEntry(`${URL_A}é`) + createEntry(URL_B)), 'latin1'),
      [URL_B],
      false,
    ],
    ['cut short', VALID_SITEMAP.slice(0, -20), [URL_A], false],
    ['a missing end tag', createUrlsetXml(`<url><loc>${URL_A}</loc>${createEntry(URL_B)}`), [URL_A, URL_B], false],
    ['a damaged start tag', createUrlsetXml(`<urlloc>${URL_A}</loc></url>${createEntry(URL_B)}`), [URL_B], false],
    ['a root that closes itself', VALID_SITEMAP.replace('0.9">', '0.9"/>'), [URL_A, URL_B], true],
    ['a mismatched tag', createUrlsetXml(`<url><loc>${URL_A}</lco></url>${createEntry(URL_B)}`), [URL_A, URL_B], false],
    [
      'the wrong kind of entry',
      createUrlsetXml(`<sitemap><loc>${URL_A}</loc></sitemap>${createEntry(URL_B)}`),
      [URL_B],
      false,
    ],
    ['deep nesting', createUrlsetXml(createEntry(URL_A, '<a>'.repeat(100_000)) + createEntry(URL_B)), [URL_B], false],
  ])('%s', async (_, file, urls, isComplete) => {
    const contents = await parseSitemapFile(file);
    expect(contents).toMatchObject({ urls, isComplete });
    expect(new Set(getProblemKinds(contents))).toEqual(new Set(['malformed']));
  });

  test.each([
    ['<!doctype html><title>App</title>', 'not-a-sitemap'],
    [`<html><body>\n${URL_A}\n</body></html>`, 'not-a-sitemap'],
    ['<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', 'not-a-sitemap'],
    ['Not found', 'not-a-sitemap'],
    [' \n', 'empty'],
  ])('%j is not a sitemap', async (file, kind) => {
    expect(await parseSitemapFile(file)).toMatchObject({ format: null, urls: [], problems: [{ kind }] });
  });

  test('reports a repeated problem once, with a count and an example', async () => {
    const { problems } = await parseSitemapFile(createUrlsetXml(createEntry('/a') + createEntry('https:b')));
    expect(problems).toEqual([{ kind: 'bad-url', code: 'invalid-url', count: 2, excerpt: '/a' }]);
    expect(describeSitemapProblem(problems[0]!)).toBe(
      'An entry is not one absolute http or https URL (2 times): “/a”.',
    );
  });

  test.each([`${URL_A}\t2024`, `${URL_A},2024-01-01`, `${URL_A};`, `"${URL_A}"`])(
    'reports the line %j as an invalid URL',
    async (line) => {
      expect(await parseSitemapFile(`${line}\n${URL_B}`)).toMatchObject({
        urls: [URL_B],
        isComplete: false,
        problems: [{ kind: 'bad-url' }],
      });
    },
  );

  test('discards the last line of a truncated text sitemap', async () => {
    expect(await parseSitemapFile(`${URL_A}\n${URL_B}`, { isTruncated: true })).toMatchObject({
      urls: [URL_A],
      isComplete: false,
    });
  });

  test('returns the URLs that precede the end of a truncated gzip stream', async () => {
    const compressedBytes = gzipSync(generateUrls(5000).join('\n'));
    const { urls, isComplete } = await parseSitemapFile(compressedBytes.subarray(0, compressedBytes.length / 2));
    expect(urls.length).toBeGreaterThan(2000);
    expect([urls, isComplete]).toEqual([generateUrls(urls.length), false]);
  });
});

describe('limits', () => {
  test('entities are never expanded', async () => {
    const entityDeclarations = Array.from(
      { length: 12 },
      (_, index) => `<!ENTITY e${index + 1} "${`&e${index};`.repeat(10)}">`,
    ).join('');
    const file = `<!DOCTYPE urlset [<!ENTITY e0 "ha">${entityDeclarations}]><urlset xmlns="${SITEMAP_NAMESPACE}">${createEntry(`${URL_A}&e12;`)}${createEntry(URL_B)}</urlset>`;
    expect(await parseSitemapFile(file)).toMatchObject({ urls: [URL_B], isComplete: false });
  });

  test('decompression stops at the size limit', async () => {
    const contents = await parseSitemapFile(
      gzipSync(Buffer.concat([Buffer.from(`${URL_A}\n`), Buffer.alloc(SITEMAP_LIMITS.maxBytes, '\n')])),
    );
    expect(contents).toMatchObject({ urls: [URL_A], isComplete: false, problems: [{ kind: 'too-large' }] });
  });

  test('rejects an oversized entry', async () => {
    const contents = await parseSitemapFile(
      createUrlsetXml(createEntry(URL_A) + createEntry(URL_B + 'x'.repeat(3_000_000))),
    );
    expect(contents).toMatchObject({ urls: [URL_A], isComplete: false, problems: [{ kind: 'too-large' }] });
  });

  test.each([
    [0, []],
    [1, ['too-many-urls']],
  ])('parses the maximum URL count plus %i and yields to the event loop', async (excessCount, problems) => {
    let yieldCount = 0;
    const file = createUrlsetXml(
      generateUrls(SITEMAP_LIMITS.maxUrlCount + excessCount)
        .map((url) => createEntry(url))
        .join(''),
    );
    const contents = await parseSitemapFile(file, {
      yieldToEventLoop: async () => {
        yieldCount++;
      },
    });
    expect([contents.urls.length, getProblemKinds(contents)]).toEqual([SITEMAP_LIMITS.maxUrlCount, problems]);
    expect(yieldCount).toBeGreaterThan(10);
  });
});

describe('properties', () => {
  const options = { seed: 1, numRuns: 200 };

  test('the result does not depend on the chunk boundary', async () => {
    const body = `<!-- <url> -->${createEntry(`<![CDATA[${URL_A}é]]>`)}${createEntry(URL_B)}`;
    for (let paddingLength = 65_536 - 260; paddingLength < 65_536 - 90; paddingLength++) {
      expect(await parseSitemapFile(createUrlsetXml(' '.repeat(paddingLength) + body))).toMatchObject({
        urls: [`${URL_A}%C3%A9`, URL_B],
        problems: [],
      });
    }
  });

  test('a file truncated at any offset returns its leading URLs and is incomplete', async () => {
    const file = createUrlsetXml(
      generateUrls(9)
        .map((url) => createEntry(url))
        .join(''),
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(file.length - 1), async (length) => {
        const { urls, isComplete, format } = await parseSitemapFile(file.slice(0, length));
        expect(urls).toEqual(generateUrls(file.slice(0, length).split('</url>').length - 1));
        expect(isComplete && format !== null).toBe(false);
      }),
      options,
    );
  });

  test('arbitrary markup never throws and produces only valid URLs', async () => {
    const fragments = [
      '<url>',
      '</url>',
      '<loc>',
      '</loc>',
      URL_A,
      '<',
      '>',
      '"',
      '&',
      '&#0;',
      '<!--',
      '-->',
      '<![CDATA[',
      ']]>',
      '<?',
      '?>',
      '<!DOCTYPE ',
      '<__proto__>',
      '<constructor/>',
      '<url/>',
      '</urlset>',
      '<#text>',
      '<:@>',
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...fragments), { maxLength: 30, size: 'max' }),
        async (selectedFragments) => {
          const { urls, lastmods } = await parseSitemapFile(
            createUrlsetXml(createEntry(URL_A) + selectedFragments.join('')),
          );
          expect([urls[0], lastmods.length]).toEqual([URL_A, urls.length]);
          for (const url of urls) expect(new URL(url).href).toBe(url);
        },
      ),
      { ...options, numRuns: 2000 },
    );
  });
});
