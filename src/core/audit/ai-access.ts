import { TRAINING_PREFERENCE_PROFILE } from '../verdict/bots/ai-bots.ts';
import type { BotProfile, BotPurpose } from '../verdict/bots/bot-profile.ts';
import type { BotVerdict } from './bot-verdicts.ts';

export interface BotsByAccess {
  allowedBots: BotProfile[];
  blockedBots: BotProfile[];
}

/** The access to one URL that robots.txt grants to AI crawlers. */
export interface AiAccess {
  search: BotsByAccess;
  training: BotsByAccess;
  /** The vendor-specific training tokens, such as Google-Extended. */
  vendorTokens: BotsByAccess;
  /** The robots.txt verdict for `__usage_ai-training`. `none` if it is allowed and no group names that token. */
  trainingPreference: 'allowed' | 'refused' | 'none';
}

/**
 * Returns the AI crawlers' access, or null if robots.txt is unknown. A robots.txt error may stop crawlers, but is not
 * an opt-out.
 */
export function getAiAccess(verdicts: BotVerdict[]): AiAccess | null {
  const filterByPurpose = (purpose: BotPurpose): BotVerdict[] =>
    verdicts.filter(({ bot }) => bot.purpose === purpose && bot !== TRAINING_PREFERENCE_PROFILE);
  const crawlers = [...filterByPurpose('ai-search'), ...filterByPurpose('ai-training')];
  if (crawlers.some(({ page }) => page.crawl === 'unknown' || page.policy.state === 'unreachable')) return null;

  const groupBotsByAccess = (purpose: BotPurpose): BotsByAccess => ({
    allowedBots: filterByPurpose(purpose).flatMap(({ bot, page }) => (page.crawl === 'no' ? [] : [bot])),
    blockedBots: filterByPurpose(purpose).flatMap(({ bot, page }) => (page.crawl === 'no' ? [bot] : [])),
  });
  const { crawl, policy } = verdicts.find(({ bot }) => bot === TRAINING_PREFERENCE_PROFILE)!.page;
  return {
    search: groupBotsByAccess('ai-search'),
    training: groupBotsByAccess('ai-training'),
    vendorTokens: groupBotsByAccess('control'),
    trainingPreference: crawl === 'no' ? 'refused' : policy.rules?.token ? 'allowed' : 'none',
  };
}
