import { evaluatePage } from '../verdict/evaluate-page.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { areAlternates } from './alternates.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { createAuxiliaryPagePredicate } from './auxiliary-pages.ts';
import { getDuplicateGroups } from './duplicate-groups.ts';
import { isFormResultPage } from './form-reachability.ts';
import { findTrapPages } from './trap-pages.ts';

/** Whether a URL is eligible for a sitemap, or the reason that it is not. */
export type SitemapEligibility =
  | 'eligible'
  /** Includes soft 404 pages. */
  | 'non-indexable'
  | 'unknown'
  | 'form-result'
  /** An image, feed or other file that is neither a page nor a document. */
  | 'asset'
  | 'trap'
  /** Pagination, an attachment page, an archive or the like. */
  | 'auxiliary'
  /** Another URL with the same text is eligible. */
  | 'duplicate';

const DOCUMENT_TYPE_PATTERN = /pdf|msword|ms-excel|ms-powerpoint|officedocument|opendocument|rtf|epub/;

const classifyVerdict = ({ index, reason }: Verdict): SitemapEligibility =>
  index === 'yes' ? 'eligible' : index === 'no' || reason === 'soft-404' ? 'non-indexable' : 'unknown';

/**
 * Ranks pages with the same text; lower is preferred. A sitemap entry counts most, then a canonical, then a URL without
 * a query.
 */
const rankDuplicate = ({ inSitemap, evidence, url }: AuditedPage): number =>
  (inSitemap ? 0 : 4) + (evidence.canonical ? 0 : 2) + (url.includes('?') ? 1 : 0);

function classifyPages(audit: Audit): Map<AuditedPage, SitemapEligibility> {
  const trapPages = findTrapPages(audit);
  const isAuxiliaryPage = createAuxiliaryPagePredicate(audit);
  function classifyPage(page: AuditedPage): SitemapEligibility {
    if (isFormResultPage(audit, page)) return 'form-result';
    // An existing sitemap entry overrides the heuristics below.
    if (page.index !== 'yes' || page.inSitemap) return classifyVerdict(page);
    if (!page.record?.html && !DOCUMENT_TYPE_PATTERN.test(page.record?.mediaType ?? '')) return 'asset';
    return trapPages.has(page) ? 'trap' : isAuxiliaryPage(page) ? 'auxiliary' : 'eligible';
  }
  const eligibilities = new Map(audit.pages.map((page) => [page, classifyPage(page)]));
  for (const group of getDuplicateGroups(audit)) {
    const [original, ...duplicates] = group
      .filter((page) => eligibilities.get(page) === 'eligible')
      .sort((a, b) => rankDuplicate(a) - rankDuplicate(b));
    for (const duplicate of duplicates)
      if (!areAlternates(audit, original!.url, duplicate.url)) eligibilities.set(duplicate, 'duplicate');
  }
  return eligibilities;
}

const eligibilityCache = new WeakMap<Audit, Map<AuditedPage, SitemapEligibility>>();

/**
 * Returns the sitemap eligibility of `page`. The sitemap export, the Sitemaps view and the findings all use this
 * function.
 */
export const getSitemapEligibility = (audit: Audit, page: AuditedPage): SitemapEligibility =>
  eligibilityCache.getOrInsertComputed(audit, classifyPages).get(page)!;

export const findEligiblePages = (audit: Audit): AuditedPage[] =>
  audit.pages.filter((page) => getSitemapEligibility(audit, page) === 'eligible');

/**
 * Returns the verdict and eligibility of the sitemap entry `url`, which for a large sitemap may not be in
 * `audit.pages`.
 */
export function evaluateListedUrl(audit: Audit, url: string): { verdict: Verdict; eligibility: SitemapEligibility } {
  const page = audit.findPageByUrl(url);
  if (page) return { verdict: page, eligibility: getSitemapEligibility(audit, page) };
  const verdict = evaluatePage(url, null, audit.view.getRobotsPolicy(url), audit.bot);
  return { verdict, eligibility: classifyVerdict(verdict) };
}
