import type { AuditedPage } from '../../audit/audit.ts';
import { getLinkGraph } from '../../audit/link-graph.ts';
import { getRedirectChain } from '../../audit/redirect-chain.ts';
import { getOrigin } from '../../url/http-url.ts';
import { hasHomePath } from '../../url/page-variants.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { isDeliberateRedirect } from '../redirect-purpose.ts';
import { createInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

/** Returns a key that is equal for URLs that differ only in scheme, `www`, case or a trailing slash. */
const getSpellingKey = (url: string): string => url.toLowerCase().replace(/^https?:\/\/(?:www\.)?|\/(?=\?|$)/g, '');

/** Returns true if the target of `page` replaces it. The source of any other temporary redirect is the URL to link to. */
const isMoved = ({ url, evidence: { redirect } }: AuditedPage): boolean =>
  redirect!.isPermanent || getSpellingKey(url) === getSpellingKey(redirect!.targetUrl!);

export const linkToRedirectRule: FindingRule = {
  id: 'link-to-redirect',
  severity: 'info',
  title: 'Internal links to redirects',
  why: 'Each visit costs an extra request, and the links name a URL that is not the one to index.',
  fix: 'Link to the final URL. Keep the redirect for links from other sites.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    audit.pages.flatMap((page) => {
      if (page.reason !== 'redirect') return [];
      const { pages, end } = getRedirectChain(audit, page);
      const finalPage = pages.at(-1)!;
      // Other rules report a chain that ends in an error. One that ends in a file is a download.
      if (end !== 'resolved' || !finalPage.record?.html || !pages.slice(0, -1).every(isMoved)) return [];
      const isEntryPoint = page.url === `${getOrigin(finalPage.url)}/` || finalPage.url.startsWith(`${page.url}index.`);
      if ((isEntryPoint && hasHomePath(page.url)) || isDeliberateRedirect(pages)) return [];
      const inlinks = getLinkGraph(audit)
        .getInlinks(page.id)
        .filter(({ isFollowed }) => isFollowed);
      return createInstances(
        page.url,
        inlinks[0] &&
          `It redirects to ${finalPage.url}, and is linked from ${formatFirstUrlWithCount(inlinks[0].sourcePage.url, inlinks.length)}`,
      );
    }),
};
