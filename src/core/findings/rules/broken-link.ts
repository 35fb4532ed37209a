import type { AuditedPage } from '../../audit/audit.ts';
import { getLinkGraph } from '../../audit/link-graph.ts';
import { getRedirectChain } from '../../audit/redirect-chain.ts';
import { isCdnEndpoint } from '../../url/cdn-endpoint.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';
import { getSiteAdvice } from '../platform-fixes.ts';
import { isExpected404Link } from '../../verdict/platforms/platform-advice.ts';

/** Statuses that indicate an existing page to which access is denied, to this client or at this time. */
const ACCESS_DENIED_STATUSES = new Set([401, 402, 403, 407, 451]);

/**
 * Returns true if a link to the page is broken. The `server-error` rule reports 5xx responses. CDN endpoints are
 * excluded because version 1 runs contain links to them, which the parser now drops.
 */
const isBrokenPage = ({ url, reason, record }: AuditedPage): boolean =>
  reason === 'client-error' && !isCdnEndpoint(url) && !ACCESS_DENIED_STATUSES.has(record!.status!);

export const brokenLinkRule: FindingRule = {
  id: 'broken-link',
  severity: 'error',
  title: 'Broken internal links',
  why: 'Visitors and crawlers meet a dead end.',
  fix: 'Correct the links, or restore or redirect the URL.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'broken-link'),
  source: DOCUMENTATION_URLS.errors,
  findInstances: (audit) =>
    audit.pages.flatMap((page) => {
      const finalPage = page.record && getRedirectChain(audit, page).pages.at(-1);
      if (!finalPage || !isBrokenPage(finalPage)) return [];
      const isLinked = getLinkGraph(audit)
        .getInlinks(page.id)
        .some(
          ({ sourcePage }) => sourcePage.reason !== 'challenged' && !isExpected404Link(sourcePage.rawRecord!, page.url),
        );
      const detail = `It ${finalPage === page ? '' : `redirects to ${finalPage.url}, which `}returns ${finalPage.record!.status}.`;
      return createInstances(page.url, isLinked && detail);
    }),
};
