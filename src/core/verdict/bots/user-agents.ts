// Separate from the bot profiles, so that the popup does not load these strings at start-up.
import { CRAWLSIGHT_PRODUCT } from '../../http/headers.ts';
import type { Settings } from '../../model/settings.ts';
import type { BotProfile } from './bot-profile.ts';
import { BOTS, getBotProfile } from './bot-registry.ts';

const GOOGLE_DOCS_URL = 'https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers';
const AMAZON_DOCS_URL = 'https://developer.amazon.com/amazonbot';
const USER_AGENT_LIST_URL = 'https://github.com/monperrus/crawler-user-agents';

/** Replaces the `W.X.Y.Z` placeholder of vendors whose string follows the current Chrome release. */
const CHROME = 'Chrome/156.0.0.0';
const WEBKIT = 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko';
const MACINTOSH = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)';
const GOOGLEBOT_SMARTPHONE = `Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) ${CHROME} Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)`;

/** The published User-Agent strings by bot id, grouped by the URL of their source. */
const USER_AGENTS_BY_SOURCE: Record<string, Record<string, string>> = {
  [GOOGLE_DOCS_URL]: {
    googlebot: GOOGLEBOT_SMARTPHONE,
    'googlebot-news': GOOGLEBOT_SMARTPHONE,
    'googlebot-image': 'Googlebot-Image/1.0',
    'googlebot-video': 'Googlebot-Video/1.0',
  },
  [AMAZON_DOCS_URL]: {
    amazonbot: `${WEBKIT}; compatible; Amazonbot/0.1) ${CHROME} Safari/537.36`,
    'amzn-searchbot': `${WEBKIT}; compatible; Amzn-SearchBot/0.1) ${CHROME} Safari/537.36`,
    'amzn-user': `${WEBKIT}; compatible; Amzn-User/0.1) ${CHROME} Safari/537.36`,
  },
  [USER_AGENT_LIST_URL]: {
    'adsbot-google': 'AdsBot-Google (+http://www.google.com/adsbot.html)',
    bingbot: `${WEBKIT}; compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm) ${CHROME} Safari/537.36`,
    yandexbot: 'Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)',
    applebot: `${MACINTOSH} AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15 (Applebot/0.1; +http://www.apple.com/go/applebot)`,
    duckduckbot: 'DuckDuckBot/1.1; (+http://duckduckgo.com/duckduckbot.html)',
    baiduspider: 'Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)',
    'oai-searchbot': `${MACINTOSH} AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36; compatible; OAI-SearchBot/1.4; +https://openai.com/searchbot`,
    perplexitybot: `${WEBKIT}; compatible; PerplexityBot/1.0; +https://perplexity.ai/perplexitybot)`,
    'meta-webindexer': 'meta-webindexer/1.1',
    duckassistbot: 'DuckAssistBot/1.2; (+http://duckduckgo.com/duckassistbot.html)',
    gptbot: `${WEBKIT}); compatible; GPTBot/1.4; +https://openai.com/gptbot`,
    claudebot: `${WEBKIT}; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)`,
    ccbot: 'CCBot/2.0 (https://commoncrawl.org/faq/)',
    'meta-externalagent': 'meta-externalagent/1.1',
    'chatgpt-user': `${WEBKIT}); compatible; ChatGPT-User/1.0; +https://openai.com/bot`,
    'perplexity-user': `${WEBKIT}; compatible; Perplexity-User/1.0; +https://perplexity.ai/perplexity-user)`,
    'meta-externalfetcher': 'meta-externalfetcher/1.1',
  },
};

const USER_AGENTS_BY_BOT_ID = new Map(Object.values(USER_AGENTS_BY_SOURCE).flatMap((group) => Object.entries(group)));

/** Returns the published User-Agent of `botId` followed by Crawlsight's product token, or null if it has none. */
export function getBotUserAgent(botId: string): string | null {
  const publishedUserAgent = USER_AGENTS_BY_BOT_ID.get(botId.toLowerCase());
  return publishedUserAgent ? `${publishedUserAgent} ${CRAWLSIGHT_PRODUCT}` : null;
}

/** Returns the header that replaces Crawlsight's own User-Agent in a run with `settings`, if any. */
export function getUserAgentHeaders({ userAgent, botId }: Settings): { 'user-agent'?: string } {
  const botUserAgent = userAgent === 'bot' && getBotUserAgent(botId);
  return botUserAgent ? { 'user-agent': botUserAgent } : {};
}

/** Returns an error message if `settings` ask for the User-Agent of a bot that has none, or null. */
export const getUserAgentError = ({ userAgent, botId }: Settings): string | null =>
  userAgent === 'bot' && getBotUserAgent(botId) === null
    ? `No published user agent is known for ${getBotProfile(botId).name}. Choose another bot, or send Crawlsight’s own user agent.`
    : null;

/** Returns the search and AI crawlers that have a User-Agent. Of those that share one, only the first is included. */
export function getComparedBots(): BotProfile[] {
  const bots = BOTS.filter(({ id, purpose }) => purpose !== 'other' && USER_AGENTS_BY_BOT_ID.has(id));
  return Array.from(Map.groupBy(bots, ({ id }) => USER_AGENTS_BY_BOT_ID.get(id)).values(), ([firstBot]) => firstBot!);
}
