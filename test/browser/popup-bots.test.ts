import type { Page } from 'puppeteer-core';
import { afterEach, expect, test } from 'vitest';
import { BOTS } from '../../src/core/verdict/bots/bot-registry.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
  type TestServer,
} from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();
afterEach(async () => {
  await (await getHarness().getWorker()).evaluate('chrome.storage.local.clear()');
});

const ROBOTS_RESPONSE = createTextResponse(
  'User-agent: *\nContent-Signal: search=yes, ai-train=no\nAllow: /\n\nUser-agent: GPTBot\nUser-agent: CCBot\nUser-agent: MJ12bot\nDisallow: /',
);

const getExtensionRequestPaths = (site: TestServer) =>
  site.requests.filter(({ headers }) => /Crawlsight/.test(headers['user-agent']!)).map(({ path }) => path);

async function selectBot(popup: Page, botId: string) {
  await popup.waitForSelector('select.bot-picker');
  await popup.select('select.bot-picker', botId);
}

test('switches the bot without a new request and stores the selection', async () => {
  await using site = await startTestServer({ '/robots.txt': ROBOTS_RESPONSE, '/': createPageResponse() });
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  await expectText(popup, 'search allowed, training refused for 2 of 6 crawlers', '.ai-access');
  await selectBot(popup, 'gptbot');
  await expectText(popup, 'GPTBot may not crawl', '.verdict');

  await clickButton(popup, 'AI access');
  await expectText(popup, 'declares search allowed, training refused', '.ai-access');
  await clickButton(popup, 'All bots');
  await expectText(popup, /AI training.*Blocked by robots.txt\s+GPTBot\s+CCBot/s, '.bot-group');
  await clickButton(popup, 'Bingbot');
  await expectText(popup, 'Bingbot can index', '.verdict');
  await expectText(popup, /bing\.com.*Assumed: It falls back/s, '.bot-profile');
  await expectAccessible(popup);

  await selectBot(popup, '');
  await popup.waitForSelector('input.bot-picker');
  await popup.keyboard.type('MJ12bot\n');
  await expectText(popup, 'MJ12bot may not crawl', '.verdict');
  await expect.poll(() => getExtensionRequestPaths(site).sort()).toEqual(['/', '/robots.txt', '/sitemap.xml']);

  await popup.close();
  const reopenedPopup = await getHarness().clickIcon(tab);
  await waitForVerdict(reopenedPopup);
  expect(await getInnerText(reopenedPopup, '.verdict')).toContain('MJ12bot may not crawl');
});

test('fetches only the redirect hops that were disallowed for the previous bot', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: Googlebot\nDisallow: /old'),
    '/': createPageResponse(undefined, { head: '<link rel="canonical" href="/old">' }),
    '/old': createRedirectResponse('/new'),
    '/new': createPageResponse(),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expectText(popup, 'No sitemap');
  expect(getExtensionRequestPaths(site)).not.toContain('/old');
  await selectBot(popup, 'bingbot');
  await expect
    .poll(() => getExtensionRequestPaths(site).sort())
    .toEqual(['/', '/new', '/old', '/robots.txt', '/sitemap.xml']);
});

test('runs the crawl preview for the selected bot and recomputes the counts for another bot', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: Bingbot\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: /'),
    '/': createPageResponse(renderLinks('/a', '/b')),
    '/a': createPageResponse('<p>One</p>'),
    '/b': createPageResponse('<p>Other</p>'),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await selectBot(popup, 'google-extended');
  await expectText(popup, 'never crawls', '.reach');
  expect(await popup.$eval('.reach button', ({ disabled }) => disabled)).toBe(true);
  await selectBot(popup, 'bingbot');
  await expectText(popup, 'Bingbot', '.verdict');
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, /Preview again.*2\s+Indexable\s+1\s+Non-indexable/s, '.reach');
  expect(getExtensionRequestPaths(site)).not.toContain('/a');
  await selectBot(popup, 'gptbot');
  await expectText(popup, /Crawled by Bingbot’s rules.*0\s+Indexable/s, '.reach');
});

const generateLines = (lineCount: number, createLine: (index: number) => string) =>
  Array.from({ length: lineCount }, (_, index) => createLine(index)).join('\n');
const generateWildcardRules = (lineCount: number) =>
  generateLines(lineCount, (index) => `Disallow: /*a*a*aaab${index}`);
const allUserAgentLines = generateLines(BOTS.length, (index) => `User-agent: ${BOTS[index]!.id}`);

test.each([
  ['wildcards', `User-agent: *\n${generateWildcardRules(19_500)}`],
  [
    'thousands of agents',
    `${generateLines(11_000, (index) => `User-agent: bot${index}`)}\nUser-agent: *\n${generateWildcardRules(10_000)}`,
  ],
  [
    'a shared group and one for each bot',
    `${allUserAgentLines}\n${generateWildcardRules(19_000)}\n${generateLines(BOTS.length, (index) => `User-agent: ${BOTS[index]!.id}\nDisallow: /${index}`)}`,
  ],
  [
    'declarations',
    `${allUserAgentLines}\n${generateLines(13_000, (index) => `Content-Usage: /*ab${index} train-ai=n`)}`,
  ],
])('shows all bots for a long URL and a 500 kB robots.txt of %s', async (_kind, robotsText) => {
  const path = `/${'a'.repeat(7000)}`;
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(robotsText),
    [path]: createPageResponse(),
  });
  const { popup } = await getHarness().openPopup(site.origin + path);
  expect((await waitForVerdict(popup)).crawl).toBe('yes');
  await clickButton(popup, 'All bots');
  await clickButton(popup, 'YandexBot');
  await expectText(popup, 'About YandexBot', '.bot-profile');
  expect(await popup.$$eval('.bot-group button', ({ length }) => length)).toBe(BOTS.length);
});

test('describes the rule of a control token as an opt-out, and links from robots.txt to the robots tester', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: Google-Extended\nDisallow: /a'),
    '/a': createPageResponse(),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/a`);
  await selectBot(popup, 'google-extended');
  await expectText(popup, 'opts this URL out. It blocks no crawler');
  await clickButton(popup, 'robots.txt');
  const link = await popup.waitForSelector('details[open] a[href*=workbench]');
  expect(decodeURIComponent(await link!.evaluate(({ href }) => href))).toContain(`${site.origin}/a`);
});
