import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DraftComparer } from '../../../../../src/core/compare/draft/draft-comparer.ts';
import { ANSWER_VALUES } from '../../../../../src/core/compare/draft/effective-rules.ts';
import { createDraftRobotsRecord } from '../../../../../src/core/model/robots-record.ts';
import { BOTS, getBotProfile } from '../../../../../src/core/verdict/bots/bot-registry.ts';
import { createRobotsPolicy } from '../../../../../src/core/verdict/robots-policy.ts';

const ORIGIN = 'https://shop.test';
const createRobotsRecord = (...lines: string[]) => createDraftRobotsRecord(ORIGIN, lines.join('\n'));

function runComparison(liveRecord, draftRecord, paths: string[], bot = 'googlebot') {
  const comparer = new DraftComparer();
  comparer.setUrls(paths.map((path) => ORIGIN + path));
  return [...comparer.compareDraft(liveRecord, draftRecord, BOTS, getBotProfile(bot))].filter((step) => step !== null);
}

test('a bot-specific group allows what the wildcard group blocks, for that bot only', () => {
  const wildcardGroupLines = ['User-agent: *', 'Disallow: /cart'];
  const draftRecord = createRobotsRecord(
    ...wildcardGroupLines,
    '',
    'User-agent: GPTBot',
    'Disallow: /blog',
    'Disallow: /none',
  );
  const { verdictChanges, changedUrlCount, selectedBotDecisions } = runComparison(
    createRobotsRecord(...wildcardGroupLines),
    draftRecord,
    ['/', '/cart', '/blog/a'],
    'gptbot',
  ).at(-1)!;
  expect(verdictChanges).toEqual([
    { from: 'yes', to: 'no', bots: ['gptbot'], urls: Uint32Array.of(2) },
    { from: 'no', to: 'yes', bots: ['gptbot'], urls: Uint32Array.of(1) },
  ]);
  expect(changedUrlCount).toBe(2);
  expect(Object.fromEntries(selectedBotDecisions!.urlCountByLine)).toEqual({ 5: 1, 6: 0 });
});

test('robots-parser results are produced after those of the other dialects', () => {
  const [firstResult, lastResult] = runComparison(
    createRobotsRecord(),
    createRobotsRecord('User-agent: *', 'Disallow: /'),
    ['/'],
  );
  expect(firstResult.pending).toEqual(['library-crawlers']);
  expect(firstResult.verdictChanges[0].bots).not.toContain('library-crawlers');
  expect(lastResult.pending).toEqual([]);
  expect(lastResult.verdictChanges[0].bots).toContain('library-crawlers');
});

const pathArbitrary = fc
  .string({ unit: fc.constantFrom('a', 'b', '/', '%61', '?'), maxLength: 3 })
  .map((suffix) => `/${suffix}`);
const lineArbitrary = fc.oneof(
  fc.constantFrom('*', 'Googlebot', 'bingbot', 'Yandex', 'GPTBot', 'mine').map((token) => `User-agent: ${token}`),
  fc
    .tuple(
      fc.constantFrom('Allow: ', 'Disallow: ', 'Disalow: ', 'Disallow '),
      pathArbitrary,
      fc.constantFrom('', '$', '*b'),
    )
    .map((parts) => parts.join('')),
  fc.constantFrom('', '# note', 'Crawl-delay: 1', 'Disallow:'),
);
const robotsLinesArbitrary = fc.array(lineArbitrary, { maxLength: 8 }).map((lines) => ['User-agent: *', ...lines]);

test('after edits, URL changes and abandoned comparisons, the result equals an uncached evaluation for each bot', async () => {
  const editArbitrary = fc.record({
    lines: robotsLinesArbitrary,
    paths: fc.array(pathArbitrary, { maxLength: 4 }),
    keep: fc.nat(6),
    abandonAfter: fc.nat(BOTS.length * 2),
    bot: fc.constantFrom('googlebot', 'bingbot', 'library-crawlers', 'mine').map(getBotProfile),
  });
  const status = fc.constantFrom(200, 200, 200, 404, 429, 503, null);
  const property = fc.property(
    robotsLinesArbitrary,
    status,
    fc.array(editArbitrary, { maxLength: 4 }),
    (liveLines, status, edits) => {
      const liveRecord = { ...createRobotsRecord(...liveLines), status };
      const comparer = new DraftComparer();
      let urls: string[] = [];
      for (const { lines, paths, keep, abandonAfter, bot } of edits) {
        comparer.setUrls((urls = [...urls.slice(0, keep), ...paths.map((path) => ORIGIN + path)]));
        comparer
          .compareDraft(liveRecord, createRobotsRecord('# moves the lines', ...lines), BOTS, bot)
          .drop(abandonAfter)
          .next();
        const draftRecord = createRobotsRecord(...lines);
        const { verdictChanges, selectedBotDecisions } = [
          ...comparer.compareDraft(liveRecord, draftRecord, BOTS, bot),
        ].at(-1)!;

        const expected = [...new Set([bot, ...BOTS])].flatMap((profile) =>
          urls.flatMap((url, index) => {
            const [from, to] = [liveRecord, draftRecord].map(
              (record) => createRobotsPolicy(record, profile).checkAccess(url).answer,
            );
            return from === to ? [] : [`${profile.id} ${index} ${from} ${to}`];
          }),
        );
        const actual = verdictChanges.flatMap(({ bots, urls, from, to }) =>
          bots.flatMap((id) => [...urls].map((index) => `${id} ${index} ${from} ${to}`)),
        );
        expect(actual.sort()).toEqual(expected.sort());
        expect(
          urls.map((_, index) => ({
            answer: ANSWER_VALUES[selectedBotDecisions!.answers[index]],
            line: selectedBotDecisions!.lines[index],
          })),
        ).toEqual(urls.map((url) => createRobotsPolicy(draftRecord, bot).checkAccess(url)));
      }
    },
  );
  await fc.assert(property, { seed: 9309, numRuns: 200 });
});
