import type { Audit, AuditedPage } from '../audit/audit.ts';
import { getRedirectChain, isBrokenRedirectChain } from '../audit/redirect-chain.ts';
import { formatInlineUrl } from '../text/text-format.ts';

function describePageError({ reason, record }: AuditedPage): string | null {
  if (reason === 'client-error' || reason === 'server-error') return `returns ${record!.status}`;
  if (reason === 'soft-404') return 'is a soft 404';
  return reason === 'no-response' && record?.failure ? 'gave no usable response' : null;
}

/** Returns a note if the start URL of a crawl, or the end of its redirect chain, is an error. Otherwise returns null. */
export function describeStartError(audit: Audit): string | null {
  if (audit.site.settings.mode !== 'crawl') return null;
  const chain = getRedirectChain(audit, audit.start);
  const advice = 'The crawl may therefore miss most of the site. Check the URL, or start from a working page.';
  if (isBrokenRedirectChain(chain)) return `The start URL’s redirects reach no page. ${advice}`;
  const finalPage = chain.pages.at(-1)!;
  const error = describePageError(finalPage);
  if (!error) return null;
  const redirectClause =
    finalPage === audit.start ? '' : `redirects to ${formatInlineUrl(finalPage.url, audit.start.url)}, which `;
  return `The start URL ${redirectClause}${error}. ${advice}`;
}
