import { type BotProfile, HTML_MAX_BYTES } from './bot-profile.ts';
import { createDefaultProfile } from './default-profile.ts';

export const GOOGLEBOT: BotProfile = {
  ...createDefaultProfile('Googlebot'),
  vendor: 'Google',
  purpose: 'search',
  dialect: 'google',
  robotsFailure: { requiresStatus200: false, on429: 'disallow', on5xx: 'disallow', isAssumed: false },
  obeysCrawlDelay: 'no',
  directives: {
    names: ['googlebot'],
    supportedDirectives: [
      'all',
      'noindex',
      'nofollow',
      'none',
      'nosnippet',
      'indexifembedded',
      'max-snippet',
      'max-image-preview',
      'max-video-preview',
      'notranslate',
      'noimageindex',
      'unavailable_after',
    ],
    conflictResolution: 'stricter',
    isHeadOnly: false,
    readsGeneralTag: 'yes',
  },
  // Google documents the limit as "2 MB" without specifying decimal or binary megabytes.
  htmlByteLimitRange: [2_000_000, 2_097_152],
  runsScripts: 'yes',
  indexedMediaTypes: [
    'application/pdf',
    'text/plain',
    'text/csv',
    'text/xml',
    'application/xml',
    'image/svg+xml',
    'application/vnd.google-earth.',
    'application/rtf',
    'application/msword',
    'application/postscript',
    'application/epub+zip',
    'application/vnd.ms-excel',
    'application/vnd.ms-powerpoint',
    'application/vnd.openxmlformats-officedocument.',
    'application/vnd.oasis.opendocument.',
  ],
  assumptions: ['A 429 for robots.txt halts it as a 5xx does.', 'Conflicting canonicals are all ignored.'],
  sourceUrl: 'https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers',
};

/** Creates the profile of a Google crawler other than Googlebot. These crawlers read 15 MB per page by default. */
const createGoogleProfile = (token: string, fallbackTokens: string[], overrides: Partial<BotProfile>): BotProfile => ({
  ...GOOGLEBOT,
  id: token.toLowerCase(),
  name: token,
  tokens: [token, ...fallbackTokens],
  htmlByteLimitRange: [HTML_MAX_BYTES, HTML_MAX_BYTES],
  // Next.js's default htmlLimitedBots includes every name that joins "Google" to another word with a hyphen.
  ...(/-Google|Google-/.test(token) && { receivesBlockingMetadata: true }),
  ...overrides,
});

const createMediaProfile = (token: string, mediaTypePrefix: string): BotProfile =>
  createGoogleProfile(token, ['Googlebot', '*'], {
    directives: { ...GOOGLEBOT.directives, names: [token.toLowerCase(), 'googlebot'], metaNames: ['googlebot'] },
    runsScripts: 'unknown',
    indexedMediaTypes: [mediaTypePrefix],
    assumptions: [
      ...GOOGLEBOT.assumptions,
      'Its own group is not merged with Googlebot’s.',
      'An X-Robots-Tag may address it by its token.',
    ],
  });

/** Creates the profile of a Google special-case crawler, which ignores the `*` group. */
const createSpecialCaseProfile = (token: string): BotProfile =>
  createGoogleProfile(token, [], {
    purpose: 'other',
    directives: { ...GOOGLEBOT.directives, names: [token.toLowerCase()], readsGeneralTag: 'unknown' },
    runsScripts: 'unknown',
    indexedMediaTypes: [],
    sourceUrl: 'https://developers.google.com/crawling/docs/crawlers-fetchers/google-special-case-crawlers',
  });

/** Creates the profile of a crawler for which Google documents the robots.txt groups but not the page processing. */
const createSecondaryProfile = (token: string, fallbackTokens: string[]): BotProfile =>
  createGoogleProfile(token, fallbackTokens, {
    purpose: 'other',
    directives: {
      ...createDefaultProfile(token).directives,
      metaNames: fallbackTokens.includes('Googlebot') ? ['googlebot'] : [],
    },
    runsScripts: 'unknown',
    indexedMediaTypes: [],
  });

/**
 * Crawlers that are too rare to list in the UI, but for which the default RFC 9309 profile would give wrong verdicts.
 */
export const UNLISTED_GOOGLE_BOTS: BotProfile[] = [
  ...['AdsBot-Google-Mobile', 'Mediapartners-Google', 'APIs-Google'].map(createSpecialCaseProfile),
  ...['Google-InspectionTool', 'Google-CloudVertexBot'].map((token) =>
    createSecondaryProfile(token, ['Googlebot', '*']),
  ),
  ...['Storebot-Google', 'GoogleOther'].map((token) => createSecondaryProfile(token, ['*'])),
];

export const GOOGLE_BOTS: BotProfile[] = [
  GOOGLEBOT,
  createMediaProfile('Googlebot-Image', 'image/'),
  createMediaProfile('Googlebot-Video', 'video/'),
  createGoogleProfile('Googlebot-News', ['Googlebot', '*'], {
    directives: { ...GOOGLEBOT.directives, names: ['googlebot-news', 'googlebot'] },
    htmlByteLimitRange: GOOGLEBOT.htmlByteLimitRange,
    indexedMediaTypes: [],
  }),
  createSpecialCaseProfile('AdsBot-Google'),
  createGoogleProfile('Google-Extended', ['*'], {
    purpose: 'control',
    controlledUsage: 'Gemini training and grounding; it has no effect on Search',
    assumptions: [],
  }),
];
