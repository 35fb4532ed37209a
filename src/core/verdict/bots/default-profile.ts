import { CRAWLSIGHT_TOKEN } from '../../http/headers.ts';
import { type BotProfile, type BotPurpose, HTML_MAX_BYTES, ROBOTS_MAX_REDIRECTS } from './bot-profile.ts';

/** Creates the profile of a crawler known only by `token`. It assumes RFC 9309 and lists no supported directives. */
export const createDefaultProfile = (token: string): BotProfile => ({
  id: token.toLowerCase(),
  name: token,
  vendor: 'Unknown',
  purpose: 'other',
  tokens: [token, '*'],
  dialect: 'rfc',
  obeysRobots: 'yes',
  robotsFailure: { requiresStatus200: false, on429: 'allow', on5xx: 'disallow', isAssumed: true },
  maxRobotsRedirects: 5,
  obeysCrawlDelay: 'unknown',
  directives: {
    names: [token.toLowerCase()],
    supportedDirectives: [],
    conflictResolution: 'stricter',
    isHeadOnly: false,
    readsGeneralTag: 'yes',
  },
  htmlByteLimitRange: [HTML_MAX_BYTES, HTML_MAX_BYTES],
  runsScripts: 'unknown',
  hidesNoindexText: false,
  indexedMediaTypes: [],
  assumptions: ['It reads robots.txt as RFC 9309 says.', 'It reads the whole page.'],
  sourceUrl: 'https://www.rfc-editor.org/rfc/rfc9309',
  verifiedDate: '2027-01-08',
});

/** Creates the profile of a known crawler by applying the documented `overrides` to the default profile for `token`. */
export const createBotProfile = (
  token: string,
  vendor: string,
  purpose: BotPurpose,
  sourceUrl: string,
  overrides: Partial<BotProfile> = {},
): BotProfile => ({ ...createDefaultProfile(token), vendor, purpose, sourceUrl, ...overrides });

/**
 * Crawlsight's own profile. A 429 response for robots.txt signals rate limiting, so it stops the crawl as a 5xx does.
 */
export const CRAWLSIGHT_PROFILE: BotProfile = {
  ...createDefaultProfile(CRAWLSIGHT_TOKEN),
  maxRobotsRedirects: ROBOTS_MAX_REDIRECTS,
  robotsFailure: { requiresStatus200: false, on429: 'disallow', on5xx: 'disallow', isAssumed: false },
};
