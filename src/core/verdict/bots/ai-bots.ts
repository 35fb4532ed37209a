import type { BotProfile, BotPurpose } from './bot-profile.ts';
import { createBotProfile } from './default-profile.ts';

const OPENAI_DOCS_URL = 'https://platform.openai.com/docs/bots';
const ANTHROPIC_DOCS_URL = 'https://support.claude.com/en/articles/8896518';
const PERPLEXITY_DOCS_URL = 'https://docs.perplexity.ai/guides/bots';
const META_DOCS_URL = 'https://developers.facebook.com/docs/sharing/webmasters/web-crawlers';
const COMMUNITY_LIST_URL = 'https://github.com/ai-robots-txt/ai.robots.txt';

/** Marks a bot that runs no JavaScript. The only source is Vercel's study of December 2024. */
const NO_JAVASCRIPT: Partial<BotProfile> = { runsScripts: 'no' };
const MAY_IGNORE_ROBOTS: Partial<BotProfile> = { obeysRobots: 'unknown' };
const OBEYS_CRAWL_DELAY: Partial<BotProfile> = { obeysCrawlDelay: 'yes' };

const createAmazonProfile = (token: string, purpose: BotPurpose, overrides: Partial<BotProfile> = {}): BotProfile =>
  createBotProfile(token, 'Amazon', purpose, 'https://developer.amazon.com/amazonbot', {
    robotsFailure: { requiresStatus200: false, on429: 'allow', on5xx: 'allow', isAssumed: false },
    obeysCrawlDelay: 'no',
    directives: {
      names: [],
      supportedDirectives: ['noindex', 'none', 'noarchive'],
      conflictResolution: 'stricter',
      isHeadOnly: false,
      readsGeneralTag: 'yes',
    },
    ...overrides,
  });

/**
 * The profile of the vendor-independent token for an AI training preference. The `*` group must never match this token.
 */
export const TRAINING_PREFERENCE_PROFILE = createBotProfile(
  '__usage_ai-training',
  'IETF draft',
  'control',
  'https://datatracker.ietf.org/doc/draft-kelley-aipref-training-preference-signal/',
  {
    name: 'AI training preference',
    tokens: ['__usage_ai-training'],
    controlledUsage: 'AI training, by the vendors that honour it',
    assumptions: ['Its group is read as RFC 9309 says.'],
  },
);

export const AI_BOTS: BotProfile[] = [
  createBotProfile('OAI-SearchBot', 'OpenAI', 'ai-search', OPENAI_DOCS_URL, NO_JAVASCRIPT),
  createBotProfile('Claude-SearchBot', 'Anthropic', 'ai-search', ANTHROPIC_DOCS_URL, OBEYS_CRAWL_DELAY),
  createBotProfile('PerplexityBot', 'Perplexity', 'ai-search', PERPLEXITY_DOCS_URL, NO_JAVASCRIPT),
  createAmazonProfile('Amzn-SearchBot', 'ai-search', {
    assumptions: [
      'Where it is not named it takes the general group; Amazon says only that it follows other search bots.',
    ],
  }),
  createBotProfile('meta-webindexer', 'Meta', 'ai-search', META_DOCS_URL),
  createBotProfile('DuckAssistBot', 'DuckDuckGo', 'ai-search', COMMUNITY_LIST_URL),

  createBotProfile('GPTBot', 'OpenAI', 'ai-training', OPENAI_DOCS_URL, NO_JAVASCRIPT),
  createBotProfile('ClaudeBot', 'Anthropic', 'ai-training', ANTHROPIC_DOCS_URL, {
    ...NO_JAVASCRIPT,
    ...OBEYS_CRAWL_DELAY,
  }),
  createBotProfile('CCBot', 'Common Crawl', 'ai-training', 'https://commoncrawl.org/faq/', NO_JAVASCRIPT),
  createAmazonProfile('Amazonbot', 'ai-training'),
  createBotProfile('meta-externalagent', 'Meta', 'ai-training', META_DOCS_URL, NO_JAVASCRIPT),
  createBotProfile('Bytespider', 'ByteDance', 'ai-training', COMMUNITY_LIST_URL, {
    ...NO_JAVASCRIPT,
    ...MAY_IGNORE_ROBOTS,
  }),

  createBotProfile('ChatGPT-User', 'OpenAI', 'user-triggered', OPENAI_DOCS_URL, {
    ...NO_JAVASCRIPT,
    ...MAY_IGNORE_ROBOTS,
    observedToken: 'OAI-SearchBot',
  }),
  createBotProfile('Claude-User', 'Anthropic', 'user-triggered', ANTHROPIC_DOCS_URL, {
    ...OBEYS_CRAWL_DELAY,
    dialect: 'lenient',
    assumptions: [
      'It reads robots.txt as RFC 9309 says, and forgives the same typos as Google; it was seen to forgive two.',
      'It reads the whole page.',
    ],
  }),
  createBotProfile('Perplexity-User', 'Perplexity', 'user-triggered', PERPLEXITY_DOCS_URL, MAY_IGNORE_ROBOTS),
  createBotProfile('meta-externalfetcher', 'Meta', 'user-triggered', META_DOCS_URL, MAY_IGNORE_ROBOTS),
  createAmazonProfile('Amzn-User', 'user-triggered', MAY_IGNORE_ROBOTS),

  createBotProfile('Applebot-Extended', 'Apple', 'control', 'https://support.apple.com/en-us/119829', {
    controlledUsage: 'training of Apple’s models',
    assumptions: ['Its group is read as RFC 9309 says.'],
  }),
  TRAINING_PREFERENCE_PROFILE,
];
