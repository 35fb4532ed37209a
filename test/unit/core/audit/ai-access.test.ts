import { expect, test } from 'vitest';
import { getAiAccess } from '../../../../src/core/audit/ai-access.ts';
import { getVerdictsForAllBots, groupVerdictsByPurpose } from '../../../../src/core/audit/bot-verdicts.ts';
import { getUsageDeclarations } from '../../../../src/core/audit/usage-declarations.ts';
import { formatAiAccessDetails, formatAiAccessSummary } from '../../../../src/core/presentation/ai-access-messages.ts';
import { formatPageCheckText } from '../../../../src/core/presentation/page-text.ts';
import { BOTS } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { buildAudit, buildPageHtml, type SiteSpec } from '../../site-builder.ts';

const createBlockingRobots = (...tokens: string[]) =>
  `${tokens.map((token) => `User-agent: ${token}\n`).join('')}Disallow: /\n`;
const TRAINING_BOT_IDS = BOTS.filter(({ purpose }) => purpose === 'ai-training').map(({ id }) => id);
const UNKNOWN_SUMMARY = 'unknown, because robots.txt could not be read';

async function getStartVerdicts(spec: SiteSpec) {
  const audit = await buildAudit(spec);
  return getVerdictsForAllBots(audit, audit.start);
}

test.each<[SiteSpec['robots'], string]>([
  ['', 'search allowed, training allowed'],
  [{ status: 404 }, 'search allowed, training allowed'],
  [createBlockingRobots('*'), 'search refused, training refused'],
  [createBlockingRobots('GPTBot', 'CCBot'), 'search allowed, training refused for 2 of 6 crawlers'],
  [createBlockingRobots('PerplexityBot'), 'search refused for 1 of 6 crawlers, training allowed'],
  [createBlockingRobots('Google-Extended'), 'search allowed, training refused for Google-Extended'],
  [
    createBlockingRobots(...TRAINING_BOT_IDS, 'Google-Extended'),
    'search allowed, training refused, except for Applebot-Extended',
  ],
  [
    createBlockingRobots(...TRAINING_BOT_IDS, 'Google-Extended', 'Applebot-Extended'),
    'search allowed, training refused',
  ],
  [
    createBlockingRobots('__usage_ai-training'),
    'search allowed, training refused by preference (0 of 6 crawlers blocked)',
  ],
  [{ status: 503 }, UNKNOWN_SUMMARY],
  [{ status: null }, UNKNOWN_SUMMARY],
  [{ status: 403, challenge: { code: 'firewall', vendor: 'Acme', marker: 'HTTP 403' } }, UNKNOWN_SUMMARY],
])('summarizes AI access for %j', async (robots, expectedSummary) => {
  expect(formatAiAccessSummary(getAiAccess(await getStartVerdicts({ robots })))).toBe(expectedSummary);
});

test('lists the allowed crawlers if only some are blocked', async () => {
  const getDetails = async (robots: string) => formatAiAccessDetails(getAiAccess(await getStartVerdicts({ robots })));
  expect(
    (await getDetails(createBlockingRobots('GPTBot', 'ClaudeBot', 'CCBot', 'Google-Extended'))).slice(0, 2),
  ).toEqual([
    'Training crawlers blocked: GPTBot, ClaudeBot, CCBot. Still allowed: Amazonbot, meta-externalagent, Bytespider.',
    'Opted out of: Google-Extended. Not of: Applebot-Extended.',
  ]);
  expect((await getDetails(createBlockingRobots('*'))).join()).not.toMatch(/Still allowed|Not of/);
});

test('the wildcard group does not declare a training preference', async () => {
  expect(getAiAccess(await getStartVerdicts({ robots: createBlockingRobots('*') }))!.trainingPreference).toBe('none');
});

test('sorts bots whose verdict differs from the majority first', async () => {
  const verdicts = await getStartVerdicts({ robots: createBlockingRobots('CCBot') });
  expect(verdicts.filter(({ differsFromMajority }) => differsFromMajority).map(({ bot }) => bot.id)).toEqual(['ccbot']);
  expect([...groupVerdictsByPurpose(verdicts).values()][0]![0]!.bot.id).toBe('ccbot');
});

test.each([
  ['Content-Signal: search=yes, AI-Train = no', [{ search: true, 'ai-train': false }]],
  ['Content-Usage: train-ai=n\nContent-Usage: /blog/ train-ai=y', [{ 'train-ai': true }]],
  ['Content-Usage: train-ai=n\nContent-Usage: /shop/ train-ai=y', [{ 'train-ai': false }]],
  ['Content-Usage: /b*/ train-ai=n\nContent-Usage: /blo train-ai=y, search=y', [{ 'train-ai': false, search: true }]],
  ['Content-Usage: Train-AI=n, search=no', [{}]],
  ['Disallow: /blog/\nContent-Usage: train-ai=y', []],
  ['Allow: /\nUser-agent: unheard-of\nContent-Signal: search=no', []],
])('parses the usage declarations in %j', async (lines, expectedUses) => {
  const { start } = await buildAudit({ robots: `User-agent: *\n${lines}`, pages: { '/blog/tea': buildPageHtml() } });
  expect(getUsageDeclarations(start).map((declaration) => Object.fromEntries(declaration.permissions))).toEqual(
    expectedUses,
  );
});

test('the text output contains the AI access summary, the informational Content-Usage header, the Yandex noindex length and caveats', async () => {
  const audit = await buildAudit({
    pages: {
      '/': { body: buildPageHtml('', '<noindex>Hidden</noindex>'), headers: [['content-usage', 'train-ai=n']] },
    },
    settings: { botId: 'yandexbot' },
  });
  const text = formatPageCheckText(audit, [], ['Your tab was not read.']);
  expect(text).toContain('AI access: search allowed, training allowed');
  expect(text).toContain('The Content-Usage header declares training refused.');
  expect(text).toMatch(/<noindex>.*6 characters.*\n {2}Your tab was not read/);
});
