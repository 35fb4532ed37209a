import { AI_BOTS } from './ai-bots.ts';
import type { BotProfile } from './bot-profile.ts';
import { createDefaultProfile } from './default-profile.ts';
import { GENERIC_BOTS } from './generic-bots.ts';
import { GOOGLE_BOTS, GOOGLEBOT, UNLISTED_GOOGLE_BOTS } from './google-bots.ts';
import { PURPOSE_LABELS } from './purpose-labels.ts';
import { SEARCH_BOTS } from './search-bots.ts';

const PURPOSE_ORDER = Object.keys(PURPOSE_LABELS);

/** The listed bot profiles, sorted by `purpose`. */
export const BOTS: readonly BotProfile[] = [...GOOGLE_BOTS, ...SEARCH_BOTS, ...AI_BOTS, ...GENERIC_BOTS].sort(
  (a, b) => PURPOSE_ORDER.indexOf(a.purpose) - PURPOSE_ORDER.indexOf(b.purpose),
);

const ALL_PROFILES = [...BOTS, ...UNLISTED_GOOGLE_BOTS];

export const hasProfile = (bot: BotProfile): boolean => ALL_PROFILES.includes(bot);

export const DEFAULT_BOT = GOOGLEBOT;

/** Returns the profile whose id matches `token`, or a default profile if there is none. */
export const getBotProfile = (token: string): BotProfile =>
  ALL_PROFILES.find(({ id }) => id === token.toLowerCase()) ?? createDefaultProfile(token);
