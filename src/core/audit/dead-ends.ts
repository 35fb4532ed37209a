import type { Audit, AuditedPage } from './audit.ts';
import { getRedirectChain } from './redirect-chain.ts';

/**
 * The reasons that traversal ends at a URL. `trap`, `budget` and `unobserved` are limits of this crawl; the bot may
 * continue.
 */
export const DEAD_END_KINDS = ['blocked', 'nofollow', 'error', 'trap', 'budget', 'unobserved'] as const;
export type DeadEndKind = (typeof DEAD_END_KINDS)[number];

export function getTerminalNodeKind(audit: Audit, page: AuditedPage): DeadEndKind | null {
  const { reason, skipReason, follow, evidence } = page;
  switch (reason) {
    case 'robots-blocked':
    case 'robots-unreachable':
      return 'blocked';
    case 'client-error':
    case 'server-error':
      return 'error';
    case 'redirect':
      return ['loop', 'no-target'].includes(getRedirectChain(audit, page).end) ? 'error' : null;
    case 'no-response':
    case 'challenged':
    case 'needs-rendering':
      return 'unobserved';
    case 'not-fetched':
      if (skipReason === 'nofollow' || skipReason === 'trap') return skipReason;
      if (skipReason === 'too-many-redirects') return 'error';
      return skipReason === 'pending' || skipReason === 'too-deep' ? 'budget' : 'unobserved';
    default:
      return evidence.nofollow && follow === 'no' ? 'nofollow' : null;
  }
}
