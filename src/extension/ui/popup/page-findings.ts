import type { Audit } from '../../../core/audit/audit.ts';
import { getRedirectChain } from '../../../core/audit/redirect-chain.ts';
import { getPageCheckFindings } from '../../../core/findings/check-catalogue.ts';
import { applyMutes, type MuteResult } from '../../../core/findings/mutes.ts';
import { selectSiteMutes } from '../../storage/mutes.ts';
import { storedMutes } from '../state/stored-mutes.ts';

/**
 * Returns the findings for the checked page, its redirect hops, robots.txt and sitemaps, excluding those for linked
 * pages, and the mutes that match any of them.
 */
export function getCheckedPageFindings(audit: Audit): MuteResult {
  const { robots, sitemaps } = audit.site;
  const relevantUrls = new Set([
    ...getRedirectChain(audit, audit.start).pages.map(({ url }) => url),
    ...robots.keys().map((origin) => `${origin}/robots.txt`),
    ...sitemaps.keys(),
    ...(audit.start.record?.html?.resourceUrls ?? []),
    ...(audit.start.record?.rendering?.resources.map(({ url }) => url) ?? []),
  ]);
  const pageFindings = getPageCheckFindings(audit)
    .map((finding) => ({ ...finding, instances: finding.instances.filter(({ url }) => relevantUrls.has(url)) }))
    .filter(({ instances }) => instances.length > 0);
  const { findings, mutes } = applyMutes(pageFindings, selectSiteMutes(storedMutes.value, audit));
  return { findings, mutes: mutes.filter(({ urlCount }) => urlCount > 0) };
}
