import type { Settings } from '../model/settings.ts';
import { getBotProfile } from '../verdict/bots/bot-registry.ts';

const describeProductionMapping = ({ productionOrigin }: Settings): string | null =>
  productionOrigin &&
  `This site was treated as ${productionOrigin}: links, canonicals and sitemaps that name it were taken to mean this site, and nothing was requested from it.`;

export const IGNORED_NOINDEX_NOTE =
  'The start page’s noindex and nofollow were ignored on every page with the same tag or header. A bot would obey them.';

/** Returns notes on the headers that a run with `settings` sent, and on the directives that it ignored. */
export const getAccessNotes = (settings: Settings): string[] =>
  [
    settings.hasCustomHeaders && 'Custom request headers were sent, which no bot sends.',
    settings.ignoreNoindex && IGNORED_NOINDEX_NOTE,
    settings.userAgent === 'bot' &&
      `Requests were sent with ${getBotProfile(settings.botId).name}’s user agent. Verdicts for any other bot are based on those responses.`,
  ].filter((note) => typeof note === 'string');

/** Returns notes on how the run's `settings` make it differ from a real bot's crawl of this origin. */
export const getStagingNotes = (settings: Settings, hasDraft: boolean): string[] =>
  [
    hasDraft && 'This crawl followed a draft robots.txt, not the one that the site serves.',
    describeProductionMapping(settings),
    settings.basicAuth && 'This crawl was given a password, which no bot has.',
    ...getAccessNotes(settings),
  ].filter((note) => typeof note === 'string');
