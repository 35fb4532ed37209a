import { getSitemapUrls } from '../model/sitemap-membership.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { createLinkNormalizer } from './probe/probe-content.ts';
import { computeReachability } from './reachability.ts';

export interface FormReachability {
  /**
   * The ids of the probe's result pages, including pagination and sort variants. These do not count as site content.
   */
  resultPageIds: Set<number>;
  /** The ids of the pages that are reachable from result pages, but not through known links or sitemaps. */
  recordPageIds: Set<number>;
}

function classifyFormPages({ site, view, pages, reachability }: Audit): FormReachability {
  const formReachability: FormReachability = { resultPageIds: new Set(), recordPageIds: new Set() };
  if (site.formResultIds.size === 0) return formReachability;
  const sitemapUrls = getSitemapUrls(site);
  const reachabilityWithoutForms = computeReachability(
    view,
    new Map(pages.filter(({ record }) => record).map((page) => [page.id, page])),
    site.urls.keys().filter((id) => sitemapUrls.has(site.urls[id]!)),
  );
  const linkNormalizers = site.probeSteps.flatMap((step) =>
    step.kind === 'opening' && step.form ? createLinkNormalizer({ form: step.form, overrides: {} }) : [],
  );
  for (const { id, url, depth } of pages) {
    if (reachabilityWithoutForms.isDiscovered[id] || depth !== null || !reachability.isDiscovered[id]) continue;
    const isResult = site.formResultIds.has(id) || linkNormalizers.some((normalizeLink) => normalizeLink(url) === null);
    formReachability[isResult ? 'resultPageIds' : 'recordPageIds'].add(id);
  }
  return formReachability;
}

const reachabilityCache = new WeakMap<Audit, FormReachability>();

export const getFormReachability = (audit: Audit): FormReachability =>
  reachabilityCache.getOrInsertComputed(audit, classifyFormPages);

export const isFormResultPage = (audit: Audit, { id }: AuditedPage): boolean =>
  getFormReachability(audit).resultPageIds.has(id);
