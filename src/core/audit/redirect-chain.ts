import { MAX_REDIRECTS } from '../http/status-codes.ts';
import { traceRedirects } from '../http/trace-redirects.ts';
import type { Audit, AuditedPage } from './audit.ts';

export interface AuditedRedirectChain {
  /** The first page, followed by each redirect target that is in `audit.pages`. */
  pages: AuditedPage[];
  /**
   * `resolved`: the last page is not a redirect. `out-of-audit`: the last page redirects to a URL that is not in the audit, such
   * as an external URL.
   */
  end: 'resolved' | 'out-of-audit' | 'loop' | 'too-long' | 'no-target';
}

/**
 * Returns true if the bot cannot follow the chain to its end. A chain that leaves the audit may still end at a page.
 */
export const isBrokenRedirectChain = ({ end }: AuditedRedirectChain): boolean =>
  end !== 'resolved' && end !== 'out-of-audit';

export const isTemporaryRedirect = ({ reason, evidence }: AuditedPage): boolean =>
  reason === 'redirect' && !evidence.redirect!.isPermanent;

export function getRedirectChain(audit: Audit, firstPage: AuditedPage): AuditedRedirectChain {
  if (firstPage.reason !== 'redirect') return { pages: [firstPage], end: 'resolved' };
  const findTargetPage = ({ reason, evidence }: AuditedPage): AuditedPage | undefined => {
    const targetUrl = reason === 'redirect' && evidence.redirect!.targetUrl;
    return targetUrl ? audit.findPageByUrl(targetUrl) : undefined;
  };
  const getPage = (url: string): AuditedPage => (url === firstPage.url ? firstPage : audit.findPageByUrl(url)!);
  const pages = traceRedirects(firstPage.url, (url) => findTargetPage(getPage(url))?.url, MAX_REDIRECTS).map(getPage);
  const lastPage = pages.at(-1)!;
  if (lastPage.reason !== 'redirect') return { pages, end: 'resolved' };
  if (lastPage.evidence.redirect!.targetUrl === null) return { pages, end: 'no-target' };
  const nextPage = findTargetPage(lastPage);
  if (nextPage && pages.includes(nextPage)) return { pages, end: 'loop' };
  return { pages, end: pages.length > MAX_REDIRECTS ? 'too-long' : 'out-of-audit' };
}
