import type { BotProfile, BotPurpose } from '../verdict/bots/bot-profile.ts';
import { BOTS } from '../verdict/bots/bot-registry.ts';
import type { Reason } from '../verdict/verdict.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { SiteView } from './site-view.ts';

export interface BotVerdict {
  bot: BotProfile;
  /** The verdict fields are for `bot`; the site-structure fields, such as `depth`, are for the audit's bot. */
  page: AuditedPage;
  /** True if the verdict differs from the most common verdict among crawlers. */
  differsFromMajority: boolean;
}

/** Returns the verdict on one page for every bot profile, and for the audit's bot if it is not in `BOTS`. */
export function getVerdictsForAllBots({ site, bot: selectedBot }: Audit, auditedPage: AuditedPage): BotVerdict[] {
  const verdicts = (BOTS.includes(selectedBot) ? BOTS : [...BOTS, selectedBot]).map((bot) => ({
    bot,
    page: { ...auditedPage, ...new SiteView(site, bot).getVerdict(auditedPage.id) },
  }));
  const crawlers = verdicts.filter(({ bot }) => bot.purpose !== 'control');
  const [majorityReason] = [...Map.groupBy(crawlers, ({ page }) => page.reason)].reduce((largestGroup, group) =>
    group[1].length > largestGroup[1].length ? group : largestGroup,
  );
  const isBlocked = (reason: Reason): boolean => reason === 'robots-blocked';
  return verdicts.map(({ bot, page }) => ({
    bot,
    page,
    differsFromMajority:
      bot.purpose === 'control' ? isBlocked(page.reason) !== isBlocked(majorityReason) : page.reason !== majorityReason,
  }));
}

/**
 * Groups `verdicts` by bot purpose. Groups with a differing verdict come first, as do the differing verdicts in each
 * group.
 */
export const groupVerdictsByPurpose = (verdicts: BotVerdict[]): Map<BotPurpose, BotVerdict[]> =>
  Map.groupBy(
    verdicts.toSorted((a, b) => Number(b.differsFromMajority) - Number(a.differsFromMajority)),
    ({ bot }) => bot.purpose,
  );
