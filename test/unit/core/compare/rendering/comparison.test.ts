import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffDocuments } from '../../../../../src/core/compare/rendering/document-changes.ts';
import {
  compareRendering,
  getFetchedDocument,
} from '../../../../../src/core/compare/rendering/rendering-comparison.ts';
import { describeRendering } from '../../../../../src/core/compare/rendering/rendering-tables.ts';
import { parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { formatPageCheckText } from '../../../../../src/core/presentation/page-text.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  resolveSiteUrl,
} from '../../../site-builder.ts';

const parseMarkup = (html: string) => parseHtmlText(html, resolveSiteUrl('/'), 'UTF-8');
const diffMarkup = (before: string, after: string) =>
  diffDocuments(parseMarkup(before), parseMarkup(after), resolveSiteUrl('/'));
const NOFOLLOW_LINK = '<a href="/a" rel="nofollow">Link</a>';

interface TabOptions {
  rawHtml?: string | null;
  unscriptedHtml?: string;
  isClientNavigated?: boolean;
  bot?: string;
}

async function describeComparison(fetchedHtml: string, renderedHtml: string, tabOptions: TabOptions = {}) {
  const { rawHtml = fetchedHtml, unscriptedHtml, isClientNavigated = false, bot = 'googlebot' } = tabOptions;
  const audit = await buildAudit({ pages: { '/': fetchedHtml }, settings: { botId: bot } });
  const tabSnapshot = {
    url: resolveSiteUrl('/'),
    status: 200,
    isClientNavigated,
    renderedDom: parseMarkup(renderedHtml),
    rawHtml: rawHtml ? parseMarkup(rawHtml) : null,
  };
  const comparison = compareRendering(
    getFetchedDocument(audit)!,
    tabSnapshot,
    unscriptedHtml ? parseMarkup(unscriptedHtml) : null,
  );
  const description = describeRendering(comparison, audit);
  return {
    ...description,
    meaning: description.tables.at(-1)?.impact,
    text: formatPageCheckText(audit, [], [], description),
  };
}

describe('change detection', () => {
  test.each([
    [
      'the order, case and split of directives',
      buildPageHtml(buildMetaTag('noindex, NOFOLLOW')),
      buildPageHtml(buildMetaTag('nofollow') + buildMetaTag('noindex')),
    ],
    [
      'the spelling of a canonical',
      buildPageHtml(buildCanonicalTag('/a')),
      buildPageHtml(buildCanonicalTag(resolveSiteUrl('/a'))),
    ],
    [
      'the order and repeats of links',
      buildPageHtml('', buildLinksHtml('/a', '/b')),
      buildPageHtml('', buildLinksHtml('/b', '/a', '/a#part', '#top')),
    ],
    [
      'a nofollow beside a plain link',
      buildPageHtml('', buildLinksHtml('/a')),
      buildPageHtml('', buildLinksHtml('/a') + NOFOLLOW_LINK),
    ],
    ['a clock', buildPageHtml(), buildPageHtml('', '12:30, Tuesday')],
    ['a sentence in a long text', 'x'.repeat(5000), 'x'.repeat(5400)],
  ])('ignores %s', (_, before, after) => {
    expect(Object.values(diffMarkup(before, after)).filter(Boolean)).toEqual([]);
  });

  test('includes the target bot of a directive', () => {
    expect(
      diffMarkup(buildPageHtml(buildMetaTag('max-snippet:20')), buildPageHtml(buildMetaTag('noindex', 'bingbot')))
        .robots,
    ).toEqual({
      before: ['max-snippet:20'],
      after: ['noindex (bingbot)'],
    });
  });

  test('reports a canonical that moves into the head', () => {
    expect(
      diffMarkup(buildPageHtml('', buildCanonicalTag('/a')), buildPageHtml(buildCanonicalTag('/a'))).canonical,
    ).toEqual({
      before: [],
      after: [resolveSiteUrl('/a')],
    });
  });

  test('lists links whose nofollow changed separately from added and removed links', () => {
    const [plainPage, nofollowPage] = [
      buildPageHtml('', buildLinksHtml('/a', '/b')),
      buildPageHtml('', NOFOLLOW_LINK + buildLinksHtml('/c')),
    ];
    const expectedLists = {
      added: [resolveSiteUrl('/c')],
      removed: [resolveSiteUrl('/b')],
      nofollowAdded: [resolveSiteUrl('/a')],
      nofollowRemoved: [],
    };
    expect(diffMarkup(plainPage, nofollowPage).links).toEqual({ before: 2, after: 2, ...expectedLists });
    expect(diffMarkup(nofollowPage, plainPage).links).toMatchObject({
      nofollowAdded: [],
      nofollowRemoved: [resolveSiteUrl('/a')],
    });
  });

  test('applying the added and removed links to the first set produces the second set', async () => {
    const pathsArbitrary = fc.array(fc.constantFrom('/a', '/b', '/c', '/d'));
    const property = fc.property(pathsArbitrary, pathsArbitrary, (pathsBefore, pathsAfter) => {
      const { added = [], removed = [] } =
        diffMarkup(buildLinksHtml(...pathsBefore), buildLinksHtml(...pathsAfter)).links ?? {};
      const retainedUrls = pathsBefore.map(resolveSiteUrl).filter((url) => !removed.includes(url));
      expect(new Set([...retainedUrls, ...added])).toEqual(new Set(pathsAfter.map(resolveSiteUrl)));
    });
    await fc.assert(property, { seed: 7 });
  });
});

describe('the cause of a difference', () => {
  const [plainPage, noindexPage] = [buildPageHtml(), buildPageHtml(buildMetaTag('noindex'))];

  test.each<[string, TabOptions]>([
    ['script', {}],
    ['server', { rawHtml: noindexPage }],
    ['uncached', { rawHtml: null }],
    ['navigated', { isClientNavigated: true }],
  ])('is %s', async (cause, tabOptions) => {
    const rows = [{ signal: 'Robots directives', before: 'None', after: 'noindex' }];
    expect((await describeComparison(plainPage, noindexPage, tabOptions)).tables).toMatchObject([{ cause, rows }]);
  });

  test('is reported separately for the server and for scripts if both changed the page', async () => {
    const tabOptions = { rawHtml: buildPageHtml('', buildLinksHtml('/account')) };
    const { tables, meaning } = await describeComparison(
      plainPage,
      buildPageHtml('', buildLinksHtml('/account', '/more')),
      tabOptions,
    );
    expect(tables).toMatchObject([
      { cause: 'server', linkLists: [{ urls: [resolveSiteUrl('/account')] }] },
      { cause: 'script', linkLists: [{ urls: [resolveSiteUrl('/more')] }] },
    ]);
    expect(meaning).toMatch(/start from other HTML.*get only the HTML\.$/);
  });

  test('is not a script for content in a closed shadow root, which a tab snapshot omits', async () => {
    const closedShadowRootPage = buildPageHtml(
      '',
      `<div><template shadowrootmode="closed">${buildLinksHtml('/a')}</template></div>`,
    );
    expect((await describeComparison(closedShadowRootPage, plainPage, { unscriptedHtml: plainPage })).tables).toEqual(
      [],
    );
  });

  test.each([
    { status: 404, body: plainPage },
    { status: 204, headers: [['content-type', 'image/png']] as [string, string][] },
  ])('is not computed for an error or non-HTML response with status $status', async (response) =>
    expect(getFetchedDocument(await buildAudit({ pages: { '/': response } }))).toBeNull(),
  );
});

describe('the impact message', () => {
  test.each([
    [
      buildPageHtml(),
      buildPageHtml(buildMetaTag('noindex')),
      /^The added noindex counts .* such as Googlebot and Bingbot\./,
    ],
    [
      buildPageHtml(),
      buildPageHtml(buildMetaTag('noindex', 'bingbot')),
      /^The added noindex counts .* such as Bingbot\./,
    ],
    [
      buildPageHtml(buildMetaTag('noindex')),
      buildPageHtml(buildMetaTag('index')),
      /^Removing a noindex by script does not help/,
    ],
    [
      buildPageHtml(buildMetaTag('noindex, nofollow')),
      buildPageHtml(buildMetaTag('noindex')),
      /^Removing a nofollow by script does not help[^.]*\. AI/,
    ],
    [
      buildPageHtml(buildCanonicalTag('/a')),
      buildPageHtml(buildCanonicalTag('/b')),
      /conflict, so neither counts.*miss the new canonical\.$/,
    ],
    ['x'.repeat(100), `${'x'.repeat(396)}${buildLinksHtml('/a')}`, /miss 75% of the text and 1 link\.$/],
    [buildPageHtml(buildCanonicalTag('/a')), buildPageHtml(), /^Removing the canonical by script does not help/],
    [buildPageHtml('', buildLinksHtml('/a')), buildPageHtml(), /get only the HTML\.$/],
  ])('describes the change in case %#', async (fetchedHtml, renderedHtml, expected) => {
    expect((await describeComparison(fetchedHtml, renderedHtml)).meaning).toMatch(expected);
  });

  test.each([
    ['claudebot', /run no scripts, such as ClaudeBot/],
    ['amazonbot', /Whether Amazonbot runs scripts is not known/],
  ])('mentions %s according to the JavaScript support in its profile', async (bot, expected) => {
    expect(
      (await describeComparison(buildPageHtml(), buildPageHtml('', buildLinksHtml('/a')), { bot })).meaning,
    ).toMatch(expected);
  });
});

test('the text output lists the changed rows and links, or one line if nothing differs', async () => {
  expect((await describeComparison(buildPageHtml(), buildPageHtml('', buildLinksHtml('/a')))).text).toContain(
    `JavaScript\n  Changed by JavaScript (Raw HTML → In your tab):\n    Links: 0 links → 1 link\n    Links added:\n      ${resolveSiteUrl('/a')}\n    Bots`,
  );
  expect((await describeComparison(buildPageHtml(), buildPageHtml())).text).toMatch(
    /\nJavaScript\n {2}No signal differs[^\n]*\n\n/,
  );
});
