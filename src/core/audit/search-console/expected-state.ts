import type { Audit, AuditedPage } from '../audit.ts';
import { getRedirectChain, isBrokenRedirectChain } from '../redirect-chain.ts';
import { getGoogleStateName, type GoogleState } from './google-states.ts';

const CLIENT_ERROR_STATES: Record<number, GoogleState> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not-found',
  410: 'not-found',
};

/** Returns true if the verdicts of `audit` are for Google Search, so that Search Console's data applies to them. */
export const isGoogleSearchAudit = ({ bot }: Audit): boolean => bot.vendor === 'Google' && bot.purpose === 'search';

/** Returns the Page indexing state that the verdict of `page` implies, or null if a crawl cannot determine it. */
export function getExpectedState(audit: Audit, page: AuditedPage): GoogleState | null {
  if (!isGoogleSearchAudit(audit) || page.index !== 'no') return null;
  const { reason } = page;
  if (reason === 'robots-blocked' || reason === 'noindex' || reason === 'server-error') return reason;
  if (reason === 'client-error') return CLIENT_ERROR_STATES[page.record!.status!] ?? 'other-4xx';
  if (reason === 'redirect') return isBrokenRedirectChain(getRedirectChain(audit, page)) ? 'redirect-error' : reason;
  // Google is unlikely to accept a canonical that it cannot index.
  const isCanonicalAccepted =
    reason === 'canonicalised' && audit.findPageByUrl(page.evidence.canonical!.url)?.index !== 'no';
  return isCanonicalAccepted ? 'alternate' : null;
}

/** Returns Search Console's name for the state that the verdict of `page` implies, or null. */
export function getExpectedStateName(audit: Audit, page: AuditedPage): string | null {
  const state = getExpectedState(audit, page);
  return state && getGoogleStateName(state);
}
