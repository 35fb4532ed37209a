import type { DeadEndKind } from '../../../../core/audit/dead-ends.ts';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';

export const MAP_STATUS_LABELS: Record<StatusLevel, string> = {
  good: 'indexable',
  skipped: 'excluded',
  warning: 'to check',
  error: 'broken',
  unknown: 'unknown',
};

export const MAP_STOP_LABELS: Record<DeadEndKind, { name: string; statusLevel: StatusLevel; description: string }> = {
  blocked: { name: 'Blocked', statusLevel: 'skipped', description: 'robots.txt keeps the bot out.' },
  nofollow: {
    name: 'Nofollow',
    statusLevel: 'skipped',
    description: 'The page says nofollow, or no followed link leads to it.',
  },
  error: { name: 'Error', statusLevel: 'error', description: 'An error status, or redirects that lead nowhere.' },
  trap: { name: 'Trap', statusLevel: 'unknown', description: 'Crawlsight cut what looks like an endless run of URLs.' },
  budget: {
    name: 'Not yet',
    statusLevel: 'unknown',
    description: 'Still queued, or past the crawl’s page or depth limit.',
  },
  unobserved: {
    name: 'Unseen',
    statusLevel: 'unknown',
    description:
      'Crawlsight did not request it, got no response or would need to render JavaScript. The bot may go further.',
  },
};
