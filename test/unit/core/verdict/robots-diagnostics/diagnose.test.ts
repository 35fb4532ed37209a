import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeByteString } from '../../../../../src/core/parsers/robots/byte-string.ts';
import { parseRobots } from '../../../../../src/core/parsers/robots/parse-robots.ts';
import { getRuleSet } from '../../../../../src/core/parsers/robots/rule-set.ts';
import { diagnoseRobots } from '../../../../../src/core/verdict/robots-diagnostics/diagnose-robots.ts';

const WILDCARD_AGENT_LINE = 'User-agent: *\n';
const diagnoseBytes = (bytes: string) =>
  diagnoseRobots(parseRobots(bytes)).map(({ line, severity, kind }) => `${line} ${severity} ${kind}`);
const diagnoseText = (text: string) => diagnoseBytes(encodeByteString(text));

test.each([
  ['Dissallow: /a', 'warning typo'],
  ['Dsiallow: /a', 'error typo'],
  ['Alow: /a', 'error typo'],
  ['Disallow /a', 'warning missing-colon'],
  ['Disallow /a /b', 'error missing-colon'],
  ['Sitemap https://site.test/s.xml', 'error missing-colon'],
  ['DisallowAITraining: /', 'warning key-prefix'],
  ['/private/', 'warning unreadable'],
  ['We don’t allow scraping of this site', 'info unreadable'],
  ['Disallow: admin', 'warning no-leading-slash'],
  ['Disallow: https://site.test/a', 'warning full-url'],
  ['Disallow: /my file', 'warning raw-space'],
  ['Disallow: /#/admin', 'error cut-by-comment'],
  ['Disallow: /a#top', 'info cut-by-comment'],
  ['Noindex: /a', 'warning unsupported'],
  ['Nofollow: /a', 'warning unsupported'],
  ['Host: site.test', 'info unsupported'],
  ['Crawl-delay: 2', 'info unsupported'],
  ['Sitemap: /s.xml', 'warning sitemap-url'],
  ['Disallow:\u00a0/a', 'error odd-character'],
  ['Disallow: /a\u200b ', 'error odd-character'],
  ['Disallow: “/a”', 'error odd-character'],
  ['\ufeffDisallow: /a', 'error odd-character'],
  ['User–agent: a', 'error odd-character'],
  ['Disallow：/a', 'error odd-character'],
  ['Disallow: /café/l’été', 'info engines-differ'],
  [`Disallow: /${'a'.repeat(1024)}`, 'info line-too-long'],
  ['Disallow: /%7Ea', 'info engines-differ'],
])('%j in a group produces the diagnostic %s', (line, expected) => {
  expect(diagnoseText(WILDCARD_AGENT_LINE + line)).toEqual([`2 ${expected}`]);
});

test.each([
  ['Disallow: /a\nUser-agent: *\nDisallow: /b', '1 error outside-group'],
  ['User-agent: Googlebot, Bingbot\nDisallow: /', '1 warning agent-value'],
  ['User-agent: Googlebot Image\nDisallow: /', '1 warning agent-value'],
  ['User-agent: *bot\nDisallow: /', '1 warning agent-value'],
  ['User-agent: * Disallow: /', '1 error agent-value'],
  ['User-agent: Sogou web spider\nDisallow: /', '1 info agent-value'],
  [
    `${WILDCARD_AGENT_LINE}Content-Signal: search=yes\n\nUser-agent: __usage_ai-training\nDisallow: /`,
    '4 error groups-merged',
  ],
  [`${WILDCARD_AGENT_LINE}\nUser-agent: Bad\nDisallow: /`, '3 error groups-merged'],
  ['User-agent: A\nLicense: https://site.test/l\nUser-agent: B\nDisallow: /b', '3 warning groups-merged'],
  [`User-agent: A\nLicense: https://site.test/l\n${WILDCARD_AGENT_LINE}Disallow: /b`, '3 info groups-merged'],
  [`${WILDCARD_AGENT_LINE}# and\nUser-agent: A\nDisallow: /a`, '3 info engines-differ'],
  [`${WILDCARD_AGENT_LINE}Disallow: /a\nUser-agent: Googlebot\nAllow: /`, '3 info drops-general-rules'],
  [
    `${WILDCARD_AGENT_LINE}Disallow: /a\nUser-agent: Googlebot\nContent-Usage: train-ai=n`,
    '3 warning drops-general-rules',
  ],
  // Tokens that differ only in their digits name different crawlers.
  [
    `${WILDCARD_AGENT_LINE}Disallow: /a\nUser-agent: MJ12bot\nDisallow: /a\nUser-agent: MJ13bot\nDisallow: /b`,
    '5 info drops-general-rules',
  ],
  [`${WILDCARD_AGENT_LINE}Disallow: /a\nDisallow: /a`, '3 info duplicate'],
  [`${WILDCARD_AGENT_LINE}Allow: /a\nDisallow: /a\nDisallow: /a/b`, '3 warning shadowed'],
  [`${WILDCARD_AGENT_LINE}Disallow: /a\nAllow: /a`, '2 warning shadowed'],
  [`${WILDCARD_AGENT_LINE}Disallow: /a/b\nDisallow: /a`, '2 info shadowed'],
  [`${WILDCARD_AGENT_LINE}Disallow: /${'a'.repeat(17_000)}`, '2 warning line-too-long'],
  [`${WILDCARD_AGENT_LINE}${'# padding\n'.repeat(51_198)}Disallow: /a`, '51200 error too-large'],
  ['\n<!DOCTYPE html>\n<p>Disallow me', '1 warning html'],
  ['{\\rtf1\\ansi User-agent: *\\\nDisallow: /}', '1 error encoding'],
])('reports the expected diagnostic for file %$', (text, expected) => {
  expect(diagnoseText(text)).toEqual([expected]);
});

test.each([
  '',
  '\ufeffUSER-AGENT : *\r\ndisallow:/a # why “so”\r\nSitemap: https://site.test/s.xml\r\n',
  `${WILDCARD_AGENT_LINE}Content-Signal: search=yes\nContent-Usage: train-ai=n\nLicense: https://site.test/l\nClean-param: ref\nDisallow:`,
  'User-agent: A\nUser-agent: MJ12bot\n\n# More of them\nUser-agent: C\nDisallow: /',
  `${WILDCARD_AGENT_LINE}Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\nDisallow: /caf%C3%A9\nDisallow: *.pdf$`,
  `${WILDCARD_AGENT_LINE}Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c`,
  `${WILDCARD_AGENT_LINE}Disallow: /a\nDisallow: /a/b/c\n${WILDCARD_AGENT_LINE}Allow: /a/b`,
  `${WILDCARD_AGENT_LINE}Disallow: /a/b\nUser-agent: A\nDisallow: /a\nUser-agent: B\nDisallow: /`,
  `${WILDCARD_AGENT_LINE}Disallow: /\nUser-agent: Googlebot\nAllow: /`,
])('reports no diagnostics for %j', (text) => {
  expect(diagnoseText(text)).toEqual([]);
});

test('reports encodings other than UTF-8', () => {
  const utf16 = Buffer.from(`${WILDCARD_AGENT_LINE}Disallow: /`, 'utf16le').toString('latin1');
  expect(diagnoseBytes(`\xff\xfe${utf16}`)).toEqual(['1 error encoding']);
  expect(diagnoseBytes(utf16)).toEqual(['1 error encoding']);
  expect(diagnoseBytes(`${WILDCARD_AGENT_LINE}Disallow: /caf\xe9 \n# caf\xe9`)).toEqual([
    '2 warning encoding',
    '2 info engines-differ',
  ]);
  expect(diagnoseBytes(`${WILDCARD_AGENT_LINE}Disallow:\xa0/a`)).toEqual(['2 error odd-character']);
});

test('an engines-differ message contains the path and the engines that allow and block it', () => {
  const [firstDiagnostic] = diagnoseRobots(parseRobots(`${WILDCARD_AGENT_LINE}Disallow:\nDisallow: /`));
  expect(firstDiagnostic!.message).toBe('“/” is allowed for Yandex and blocked for RFC 9309, Google, Bing.');
});

const createStringArbitrary = (...alphabet: string[]) =>
  fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 4 });

test('any bytes produce diagnostics that are sorted and have valid line numbers', async () => {
  const tokenArbitrary = fc.constantFrom(
    'User-agent',
    'Disallow',
    'Allow',
    'Sitemap',
    ':',
    ': ',
    '\n',
    '\n',
    ...'*/$#% a\0\xa0\xff'.split(''),
  );
  await fc.assert(
    fc.property(fc.string({ unit: tokenArbitrary, maxLength: 60, size: 'max' }), (bytes) => {
      const file = parseRobots(bytes);
      const lines = diagnoseRobots(file).map(({ line }) => line);
      expect(lines).toEqual(lines.toSorted((a, b) => a - b));
      expect(lines.every((line) => line >= 1 && line <= file.lines.length)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('removing a rule that is reported as duplicate or shadowed changes no decision', async () => {
  const ruleArbitrary = fc
    .tuple(fc.constantFrom('Allow', 'Disallow', 'Disallow'), createStringArbitrary('a', 'a', 'b', '*', '$'))
    .map(([key, path]) => `${key}: /${path}`);
  await fc.assert(
    fc.property(
      fc.array(ruleArbitrary, { maxLength: 6 }),
      fc.array(createStringArbitrary('a', 'b'), { minLength: 8 }),
      (rules, paths) => {
        const evaluatePaths = (activeRules: string[]) => {
          const ruleSet = getRuleSet(parseRobots(WILDCARD_AGENT_LINE + activeRules.join('\n')), {
            tokens: ['*'],
            dialect: 'google',
          });
          return paths.map((path) => ruleSet.evaluateUrl(`https://site.test/${path}`).isAllowed);
        };
        for (const { kind, line } of diagnoseRobots(parseRobots(WILDCARD_AGENT_LINE + rules.join('\n')))) {
          if (kind === 'duplicate' || kind === 'shadowed')
            expect(evaluatePaths(rules.toSpliced(line - 2, 1))).toEqual(evaluatePaths(rules));
        }
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
