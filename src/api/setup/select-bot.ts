import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import type { Settings } from '../../core/model/settings.ts';
import { getCrawlBotError } from '../../core/presentation/bot-labels.ts';
import type { BotProfile } from '../../core/verdict/bots/bot-profile.ts';
import { DEFAULT_BOT, getBotProfile, hasProfile } from '../../core/verdict/bots/bot-registry.ts';
import { getUserAgentError } from '../../core/verdict/bots/user-agents.ts';

/** Returns the profile for `botId`. Every token is a valid bot, so a possible misspelling is only a warning. */
export function selectBotProfile(botId: string | undefined, warn: (message: string) => void): BotProfile {
  const bot = getBotProfile(botId ?? DEFAULT_BOT.id);
  if (!hasProfile(bot)) warn(`There is no profile for "${botId}". It is taken to read robots.txt as RFC 9309 says.`);
  return bot;
}

/** Throws if `botId` is a control-only token, which never crawls. */
export function assertBotCanCrawl(botId: string): void {
  const botError = getCrawlBotError(getBotProfile(botId));
  if (botError) throw new CrawlsightError(botError);
}

/** Throws if `settings` ask for the User-Agent of a bot that has published none. */
export function assertUserAgentAvailable(settings: Settings): void {
  const userAgentError = getUserAgentError(settings);
  if (userAgentError) throw new CrawlsightError(userAgentError);
}
