import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeByteString } from '../../../../../src/core/parsers/robots/byte-string.ts';
import { createCleanParamFilter } from '../../../../../src/core/parsers/robots/clean-param.ts';
import { DIALECT_IDS } from '../../../../../src/core/parsers/robots/dialects.ts';
import {
  getRobotsLineText,
  parseRobots,
  ROBOTS_MAX_BYTES,
} from '../../../../../src/core/parsers/robots/parse-robots.ts';
import { getRuleSet } from '../../../../../src/core/parsers/robots/rule-set.ts';

const parseRobotsText = (text) => parseRobots(encodeByteString(text));
const buildRules = (text, dialect, tokens = ['Bot', '*']) => getRuleSet(parseRobotsText(text), { dialect, tokens });
const getBlockingDialects = (text, path) =>
  DIALECT_IDS.filter((dialect) => !buildRules(text, dialect).evaluateUrl(`https://a.test${path}`).isAllowed).join(' ');
const ALL_DIALECTS = 'rfc google bing yandex';
const WILDCARD_AGENT_LINE = 'User-agent: *\n';

describe('blocking dialects', () => {
  test.each([
    ['a prefix', `${WILDCARD_AGENT_LINE}Disallow: /a`, '/ab', ALL_DIALECTS],
    ['nothing in another case', `${WILDCARD_AGENT_LINE}Disallow: /a`, '/A', ''],
    ['nothing on a tie', `${WILDCARD_AGENT_LINE}Disallow: /a\nAllow: /a`, '/a', ''],
    ['nothing for a rule before any group', `Disallow: /a\n${WILDCARD_AGENT_LINE}`, '/a', ''],
    ['after a BOM, with CR line ends', '\ufeffUser-agent: *\rDisallow: /a', '/a', ALL_DIALECTS],
    ['a bare question mark', `${WILDCARD_AGENT_LINE}Disallow: /*?`, '/a?', ALL_DIALECTS],
    ['a character whose last byte is 0xA0', `${WILDCARD_AGENT_LINE}Disallow: /voilà`, '/voil%C3%A0', 'rfc google'],
    ['nothing that shares only its first byte', `${WILDCARD_AGENT_LINE}Disallow: /voilà`, '/voil%C3%A9', ''],
    ['a lower-case escape', `${WILDCARD_AGENT_LINE}Disallow: /%c3%a9`, '/%C3%A9', ALL_DIALECTS],
    [
      'nothing where the named group is empty',
      `${WILDCARD_AGENT_LINE}Disallow: /\nUser-agent: bot/2.1\nDisallow:`,
      '/a',
      '',
    ],
    ['a typo', `${WILDCARD_AGENT_LINE}Disalow: /a`, '/a', 'google bing'],
    ['a missing colon', `${WILDCARD_AGENT_LINE}Disallow /a`, '/a', 'google bing'],
    ['a key with a suffix', `${WILDCARD_AGENT_LINE}DisallowAITraining: /`, '/a', 'google bing'],
    ['under a misspelt User-agent', 'Useragent: *\nDisallow: /a', '/a', 'google bing'],
    ['an escaped letter', `${WILDCARD_AGENT_LINE}Disallow: /%62`, '/b', 'rfc yandex'],
    ['an escaped star', `${WILDCARD_AGENT_LINE}Disallow: /a%2A`, '/a*', 'rfc yandex'],
    [
      'across a Crawl-delay',
      `${WILDCARD_AGENT_LINE}Crawl-delay: 1\nUser-agent: Other\nDisallow: /`,
      '/a',
      'rfc google',
    ],
    ['across a blank line', `${WILDCARD_AGENT_LINE}\nUser-agent: Other\nDisallow: /`, '/a', 'rfc google bing'],
    ['by the length of wildcards', `${WILDCARD_AGENT_LINE}Allow: /ab\nDisallow: /*b*`, '/ab', 'rfc google bing'],
    ['beside an empty Disallow', `${WILDCARD_AGENT_LINE}Disallow:\nDisallow: /`, '/a', 'rfc google bing'],
    [
      'the folder of an allowed index page',
      `${WILDCARD_AGENT_LINE}Disallow: /\nAllow: /d/index.html`,
      '/d/',
      'rfc bing yandex',
    ],
    ['robots.txt itself', `${WILDCARD_AGENT_LINE}Disallow: /`, '/robots.txt', 'google bing yandex'],
    ['an agent with more words', 'User-agent: Bot extra\nDisallow: /', '/a', 'rfc google bing'],
    [
      'in an oversize file',
      `${WILDCARD_AGENT_LINE}Disallow: /a\n#${'x'.repeat(ROBOTS_MAX_BYTES)}`,
      '/a',
      'rfc google bing',
    ],
    ['nothing past the size limit', `${WILDCARD_AGENT_LINE}#${'x'.repeat(ROBOTS_MAX_BYTES)}\nDisallow: /a`, '/a', ''],
  ])('%s', (_name, text, path, expected) => expect(getBlockingDialects(text, path)).toBe(expected));
});

test('a decision includes the line number of its rule, and the line can be quoted', () => {
  const file = parseRobotsText(`# Shop\r\n${WILDCARD_AGENT_LINE}\r\n  Disallow: /café # closed\r\n`);
  expect(getRuleSet(file, { dialect: 'google', tokens: ['*'] }).evaluateUrl('https://a.test/caf%C3%A9').line).toBe(4);
  expect(getRobotsLineText(file, 4)).toBe('Disallow: /café # closed');
});

test('tokens are tried in order, and the wildcard group applies only if tokens includes *', () => {
  const text = `${WILDCARD_AGENT_LINE}Disallow: /\nUser-agent: Parent\nDisallow: /p`;
  expect(buildRules(text, 'google', ['Child', 'Parent', '*'])).toMatchObject({
    token: 'parent',
    agentLineNumbers: [3],
  });
  expect(buildRules(text, 'google', ['Child']).evaluateUrl('https://a.test/').isAllowed).toBe(true);
});

test('Crawl-delay applies to the preceding user agents, and only Bing inherits it from the wildcard group', () => {
  expect(
    buildRules(`User-agent: Slow\nCrawl-delay: 90\n${WILDCARD_AGENT_LINE}Disallow: /x`, 'rfc').crawlDelay,
  ).toBeNull();
  const text = `${WILDCARD_AGENT_LINE}Crawl-delay: 2.5\nDisallow: /x\nUser-agent: Bot\nDisallow: /y`;
  expect(DIALECT_IDS.map((dialect) => buildRules(text, dialect).crawlDelay)).toEqual([null, null, 2.5, null]);
});

test('no dialect treats a Latin-1 no-break space after * as whitespace', () => {
  const file = parseRobots('User-agent: *\xa0\nDisallow: /');
  for (const dialect of DIALECT_IDS) expect(getRuleSet(file, { dialect, tokens: ['*'] }).token).toBeNull();
});

test('Clean-param removes the listed parameters under its path prefix', () => {
  const cleanUrl = createCleanParamFilter(parseRobotsText('Clean-param: ref&sid /shop*.php\nClean-param: utm'));
  expect(cleanUrl('https://a.test/shop/a.php?ref=1&id=2&utm=3')).toEqual({
    url: 'https://a.test/shop/a.php?id=2',
    line: 1,
  });
  expect(cleanUrl('https://a.test/blog?ref=1')).toBeNull();
});

test('the library dialect uses robots-parser and returns null for input that would make it hang', () => {
  expect(
    buildRules(`${WILDCARD_AGENT_LINE}Disalow: /a\nDisallow: /b`, 'library').evaluateUrl('https://a.test/b'),
  ).toEqual({
    isAllowed: false,
    line: 3,
  });
  const wildcardRobotsText = WILDCARD_AGENT_LINE + `Disallow: /${'*a'.repeat(200)}b\n`.repeat(1000);
  const url = `https://a.test/${'a'.repeat(4000)}`;
  expect(buildRules(wildcardRobotsText, 'library').evaluateUrl(url).isAllowed).toBeNull();
  expect(buildRules(wildcardRobotsText, 'google').evaluateUrl(url).isAllowed).toBe(true);
  const manyGroupsRobotsText = `${WILDCARD_AGENT_LINE}Host: a\n`.repeat(10_000) + 'Disallow: /\n'.repeat(15_000);
  expect(buildRules(manyGroupsRobotsText, 'library').evaluateUrl('https://a.test/').isAllowed).toBeNull();
  expect(
    buildRules(WILDCARD_AGENT_LINE.repeat(15_000) + 'Disallow: /\n'.repeat(15_000), 'library').evaluateUrl(url)
      .isAllowed,
  ).toBeNull();
});

const createStringArbitrary = (alphabet, maxLength) =>
  fc.string({ unit: fc.constantFrom(...alphabet), maxLength, size: 'max' });

test('the matcher agrees with a reference implementation that tests every rule as a regular expression', async () => {
  const ruleArbitrary = fc.tuple(
    fc.boolean(),
    fc.constantFrom('/', '/*', '/*', '*'),
    createStringArbitrary('aabb/*$', 7),
    fc.constantFrom('', '', '$'),
  );
  const property = fc.property(
    fc.array(ruleArbitrary, { maxLength: 80, size: 'max' }),
    fc.array(createStringArbitrary('aabb/$', 12)),
    (ruleTuples, paths) => {
      const generatedRules = ruleTuples.map(([allow, ...pattern], index) => ({
        allow,
        pattern: pattern.join(''),
        line: index + 2,
      }));
      const ruleSet = buildRules(
        WILDCARD_AGENT_LINE +
          generatedRules.map(({ allow, pattern }) => `${allow ? 'Allow' : 'Disallow'}: ${pattern}`).join('\n'),
        'google',
      );
      for (const path of paths) {
        const [winningRule] = generatedRules
          .filter(({ pattern }) =>
            new RegExp(`^${pattern.replace(/\$(?!$)/g, '\\$').replaceAll('*', '.*')}`).test(`/${path}`),
          )
          .sort((a, b) => b.pattern.length - a.pattern.length || b.allow - a.allow);
        expect(ruleSet.evaluateUrl(`https://a.test/${path}`)).toMatchObject({
          isAllowed: winningRule?.allow ?? true,
          line: winningRule?.line ?? 0,
        });
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

test('parses any bytes, with the same decision for every line ending', async () => {
  const line = fc.oneof(
    fc.constantFrom('User-agent: *', 'Disallow: /a', 'Allow: /', '#', ':'),
    createStringArbitrary(['\0', '\xff', ' ', ':', 'a', '*', '%'], 6),
  );
  const property = fc.property(fc.array(line), fc.constantFrom(...DIALECT_IDS), (lines, dialect) => {
    const evaluateWithLineEnding = (lineEnding) =>
      getRuleSet(parseRobots(lines.join(lineEnding)), { dialect, tokens: ['*'] }).evaluateUrl('https://a.test/a');
    expect(evaluateWithLineEnding('\r\n')).toEqual(evaluateWithLineEnding('\n'));
    expect(evaluateWithLineEnding('\r')).toEqual(evaluateWithLineEnding('\n'));
  });
  await fc.assert(property, { seed: 2 });
});
