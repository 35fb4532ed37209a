import { expect, test } from 'vitest';
import { describeBotResponse } from '../../../../src/core/presentation/bot-response-messages.ts';
import { compareUserAgents } from '../../../../src/crawler/jobs/compare-user-agents.ts';
import { createPageResponse, createRedirectResponse, createTextResponse } from '../../../sites/test-server.ts';
import { buildCanonicalTag, buildMetaTag } from '../../site-builder.ts';
import { createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const BODY = `<p>${'Some prose. '.repeat(50)}</p>`;

async function compareResponses(robotsText: string, responsesByToken: object, origin = FAKE_WEB_ORIGIN) {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse(robotsText),
    '/': ({ headers }) =>
      Object.entries(responsesByToken).find(([token]) => headers['user-agent']?.includes(token))?.[1] ??
      createPageResponse(BODY),
  });
  const rowsByBotId: Record<string, string> = {};
  await compareUserAgents(`${origin}/`, web, {
    signal: new AbortController().signal,
    rateLimiters: new Map(),
    isPublicOnly: true,
    onEvent(event) {
      if (event.type !== 'bot-response') return;
      const { statusText, lines } = describeBotResponse(event.response);
      rowsByBotId[event.response.botId] = `${statusText} ${lines.join('; ')}`;
    },
  });
  return { rowsByBotId, requests: web.requests };
}

test('requests the page once as each allowed bot, within Crawl-delay, and names each difference', async () => {
  const { rowsByBotId, requests } = await compareResponses(
    'User-agent: CCBot\nDisallow: /\nUser-agent: *\nCrawl-delay: 2',
    {
      GPTBot: { status: 403 },
      bingbot: createRedirectResponse('/bots', 302),
      ClaudeBot: { status: 403, headers: { 'cf-mitigated': 'challenge' } },
      'Googlebot/': createPageResponse(BODY, {
        head: buildMetaTag('noindex') + buildCanonicalTag('/a'),
        title: 'Other',
      }),
      PerplexityBot: createPageResponse('<p>Subscribe.</p>'),
      Applebot: createPageResponse(`${BODY}<p>12:00</p>`),
      DuckDuckBot: { failure: 'broken' },
    },
  );
  expect(rowsByBotId).toMatchObject({
    gptbot: '403 Refused',
    bingbot: `302 Redirects to ${FAKE_WEB_ORIGIN}/bots`,
    claudebot: expect.stringContaining('403 Challenged: Cloudflare'),
    googlebot: `200 Canonical: “${FAKE_WEB_ORIGIN}/a”, not none; Robots directives: “noindex”, not none; Title: “Other”, not “A page”`,
    perplexitybot: '200 Much less text: 10 characters, not 599',
    applebot: '200 None',
    duckduckbot: 'None No response',
    ccbot: '– Not requested: blocked by robots.txt',
  });
  const pageRequests = requests.slice(1);
  const userAgents = pageRequests.slice(1).map(({ headers }) => headers['user-agent']);
  expect(new Set(userAgents).size).toBe(Object.keys(rowsByBotId).length - 1);
  expect(userAgents).toHaveLength(new Set(userAgents).size);
  for (const [index, { path, requestedAt }] of pageRequests.entries()) {
    expect(path).toBe('/');
    expect(requestedAt - requests[index].requestedAt).toBeGreaterThanOrEqual(2000);
  }
});

test('a long Retry-After skips the remaining bots', async () => {
  const { rowsByBotId, requests } = await compareResponses('', {
    'Googlebot/': { status: 429, headers: { 'Retry-After': '600' } },
  });
  expect(requests).toHaveLength(3);
  expect(rowsByBotId.gptbot).toContain('asked for a pause');
});

test('a link to a private address is not requested', async () => {
  expect((await compareResponses('', {}, 'http://localhost')).requests).toEqual([]);
});
