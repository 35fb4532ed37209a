import type { BotProfile } from './bot-profile.ts';
import { createBotProfile, createDefaultProfile } from './default-profile.ts';

const { directives, assumptions } = createDefaultProfile('');
const USER_AGENT_LIST_URL = 'https://github.com/monperrus/crawler-user-agents';

/** The profiles of search engine crawlers other than Google's. */
export const SEARCH_BOTS: BotProfile[] = [
  createBotProfile(
    'Bingbot',
    'Microsoft',
    'search',
    'https://www.bing.com/webmaster/help/which-robots-metatags-does-bing-support-5198d240',
    {
      tokens: ['bingbot', 'msnbot', '*'],
      dialect: 'bing',
      maxRobotsRedirects: 10,
      receivesBlockingMetadata: true,
      obeysCrawlDelay: 'yes',
      directives: {
        ...directives,
        names: ['bingbot'],
        supportedDirectives: ['noindex', 'nofollow', 'noarchive', 'nocache', 'nosnippet', 'noodp'],
      },
      runsScripts: 'yes',
      assumptions: [
        'It falls back to msnbot, as a 2012 post says.',
        'It forgives the same typos in robots.txt as Google; its tester was seen to forgive four kinds.',
        'The stricter of two directives wins.',
        'It runs scripts.',
        'It reads the whole page.',
      ],
    },
  ),
  createBotProfile(
    'YandexBot',
    'Yandex',
    'search',
    'https://yandex.com/support/webmaster/en/robot-workings/user-agent',
    {
      tokens: ['YandexBot', 'Yandex', '*'],
      dialect: 'yandex',
      robotsFailure: { requiresStatus200: true, on429: 'allow', on5xx: 'allow', isAssumed: false },
      obeysCrawlDelay: 'no',
      directives: {
        ...directives,
        names: ['yandex'],
        supportedDirectives: [
          'noindex',
          'nofollow',
          'none',
          'noarchive',
          'noyaca',
          'index',
          'follow',
          'archive',
          'all',
        ],
        conflictResolution: 'permissive',
        isHeadOnly: true,
      },
      maxDocumentBytes: [10_000_000, 10_485_760],
      ignoresCrossHostCanonical: true,
      receivesBlockingMetadata: true,
      hidesNoindexText: true,
      assumptions: ['It skips a byte order mark.', 'It ignores a canonical on another host.'],
    },
  ),
  createBotProfile('Applebot', 'Apple', 'search', 'https://support.apple.com/en-us/119829', {
    tokens: ['Applebot', 'Googlebot', '*'],
    obeysCrawlDelay: 'no',
    directives: {
      ...directives,
      names: ['applebot'],
      supportedDirectives: ['noindex', 'nofollow', 'none', 'all', 'nosnippet'],
    },
    receivesBlockingMetadata: true,
    runsScripts: 'yes',
  }),
  createBotProfile('DuckDuckBot', 'DuckDuckGo', 'search', USER_AGENT_LIST_URL, {
    receivesBlockingMetadata: true,
    assumptions: ['It obeys robots.txt.', ...assumptions],
  }),
  createBotProfile('Baiduspider', 'Baidu', 'search', USER_AGENT_LIST_URL, {
    receivesBlockingMetadata: true,
    assumptions: ['It obeys robots.txt.', ...assumptions],
  }),
];
