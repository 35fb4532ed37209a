import type { BotProfile } from './bot-profile.ts';
import { createBotProfile, createDefaultProfile } from './default-profile.ts';

const { directives, sourceUrl } = createDefaultProfile('');

/** The profile of a standards-compliant crawler: RFC 9309, the `*` group and the standard directives. */
const GENERIC_PROFILE = createBotProfile('generic', 'RFC 9309', 'other', sourceUrl, {
  name: 'Any polite crawler',
  tokens: ['*'],
  robotsFailure: { requiresStatus200: false, on429: 'allow', on5xx: 'disallow', isAssumed: false },
  directives: {
    ...directives,
    names: [],
    supportedDirectives: ['all', 'index', 'follow', 'noindex', 'nofollow', 'none'],
  },
  runsScripts: 'no',
  assumptions: [],
});

/** Profiles that represent a class of crawlers rather than a specific crawler. */
export const GENERIC_BOTS: BotProfile[] = [
  GENERIC_PROFILE,
  {
    ...GENERIC_PROFILE,
    id: 'library-crawlers',
    name: 'A robots-parser tool',
    vendor: 'Lighthouse, Crawlee and others',
    dialect: 'library',
    robotsFailure: { ...GENERIC_PROFILE.robotsFailure, isAssumed: true },
    assumptions: [
      'It takes the general group.',
      'It obeys the standard directives, of which robots-parser itself knows nothing.',
    ],
    sourceUrl: 'https://github.com/samclarke/robots-parser',
  },
];
