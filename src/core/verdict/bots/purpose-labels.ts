import type { BotPurpose } from './bot-profile.ts';

/** The label of each purpose. The key order is the order in which bots are listed. */
export const PURPOSE_LABELS: Record<BotPurpose, string> = {
  search: 'Search',
  'ai-search': 'AI search',
  'ai-training': 'AI training',
  'user-triggered': 'Fetches for a user',
  control: 'Preference only',
  other: 'Other',
};
