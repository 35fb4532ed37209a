import type { AuditedPage } from '../../audit/audit.ts';
import { getHostWithoutWww } from '../../url/http-url.ts';
import { hasHomePath, parsePagination } from '../../url/page-variants.ts';
import { createTermSet } from '../../url/term-matching.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { splitUrl, toUrlPart } from '../../url/url-parts.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { hasUrlTerm, isDeliberateRedirect, isHomePage } from '../redirect-purpose.ts';
import { collectRedirectInstances } from '../rule-helpers.ts';

/** Pages that need a session or an input, and send other visitors to the home page. */
const SESSION_PAGE_TERMS = createTermSet(`account my-account profile dashboard admin wp-admin settings members orders
  cart basket checkout wishlist compare register sign-up search preview`);

/** Returns true if `url` is another name of `homePage`: a conventional alias, its first page, or its own slug. */
function isHomeAlias(url: string, homePage: AuditedPage): boolean {
  if (hasHomePath(url) || parsePagination(url).seriesKey === parsePagination(homePage.url).seriesKey) return true;
  const { segments } = splitUrl(url);
  const heading = homePage.record?.html?.h1;
  return segments.length === 1 && Boolean(heading) && segments[0]!.term === toUrlPart(heading!).term;
}

export const redirectToHomeRule: FindingRule = {
  id: 'redirect-to-home',
  severity: 'warning',
  title: 'Redirects to the home page',
  why: 'Google may treat a redirect to an unrelated page as a soft 404, and visitors do not get the page that they expected.',
  fix: 'Redirect to the closest equivalent page. If there is none, return 404 or 410.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: (audit) =>
    collectRedirectInstances(audit, ({ pages, end }) => {
      const [{ url }, finalPage] = [pages[0]!, pages.at(-1)!];
      if (end !== 'resolved' || !isHomePage(finalPage) || isHomeAlias(url, finalPage)) return null;
      const { list, settings } = audit.site;
      // In a migration list, the home page of the new host counts too. Elsewhere it is the target of an outbound link.
      if (settings.mode !== 'list' && getHostWithoutWww(url) !== getHostWithoutWww(finalPage.url)) return null;
      if (isDeliberateRedirect(pages) || hasUrlTerm(url, SESSION_PAGE_TERMS)) return null;
      const isExpected = list.some((row) => row.url === url && isSameUrl(row.expectedUrl, finalPage.url));
      return !isExpected && `It redirects to the home page, ${finalPage.url}`;
    }),
};
