import type { BotVerdict } from '../audit/bot-verdicts.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import { getPageLabel, getStatusLevel, hasUncertainDirective, type StatusLevel } from './labels.ts';

/** Returns an error message if the bot cannot be used for a crawl, or null. */
export const getCrawlBotError = ({ name, purpose }: BotProfile): string | null =>
  purpose === 'control' ? `${name} only states a preference and never crawls. Choose a crawler.` : null;

export const getBotStatusLevel = ({ page }: BotVerdict): StatusLevel =>
  page.reason === 'control-only' && page.crawl === 'yes' ? 'good' : getStatusLevel(page);

/** Returns a short label for one bot's verdict, for display in a list of bots. */
export function getBotVerdictLabel({ bot, page }: BotVerdict): string {
  if (bot.purpose === 'control' && page.reason === 'robots-blocked') return 'Opted out';
  if (page.reason === 'control-only') return page.crawl === 'yes' ? 'Not opted out' : 'Unknown';
  if (page.reason === 'robots-blocked' && bot.obeysRobots !== 'yes') return 'Blocked, but may not obey';
  return getPageLabel(page);
}

/** Returns a one-line summary of `verdicts`: the majority's verdict, and the bots that differ from it. */
export function summarizeBotVerdicts(verdicts: BotVerdict[]): string {
  const differingBotNames = verdicts
    .filter(({ differsFromMajority }) => differsFromMajority)
    .map(({ bot }) => bot.name);
  if (differingBotNames.length === 0) {
    const uncertainCount = verdicts.filter(({ page }) => hasUncertainDirective(page)).length;
    return uncertainCount > 0
      ? `The effect is unknown for ${uncertainCount} of ${verdicts.length}`
      : `Same verdict for all ${verdicts.length}`;
  }
  const majorityPages = verdicts
    .filter(({ bot, differsFromMajority }) => bot.purpose !== 'control' && !differsFromMajority)
    .map(({ page }) => page);
  const [majorityLabel] = [...Map.groupBy(majorityPages, getPageLabel)].toSorted(
    (a, b) => b[1].length - a[1].length,
  )[0]!;
  const verb = differingBotNames.length === 1 ? 'differs' : 'differ';
  return `${differingBotNames.length} of ${verdicts.length} ${verb} from “${majorityLabel}”: ${differingBotNames.join(', ')}`;
}
