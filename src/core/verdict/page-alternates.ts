import { type Alternate, getSitemapAlternates } from '../model/alternates.ts';
import type { PageRecord } from '../model/page-record.ts';
import type { Site } from '../model/site.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import { isReadInHead } from './head-position.ts';

/**
 * Returns the hreflang annotations that `bot` reads for a fetched page from the Link header, the head and sitemaps,
 * which are equivalent sources.
 */
export const getAlternates = (
  site: Site,
  { url, html, headerAlternates }: PageRecord,
  bot: BotProfile,
): Alternate[] => [
  ...headerAlternates,
  ...(html?.alternates.filter((tag) => isReadInHead(tag, html, bot)) ?? []),
  ...(getSitemapAlternates(site).get(url) ?? []),
];
