import { isFormResultPage } from '../../audit/form-reachability.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';
import { collectPageInstances } from '../rule-helpers.ts';
import { collectPageAdvice, getStreamedNotFoundAdvice } from '../platform-fixes.ts';

export const soft404Rule: FindingRule = {
  id: 'soft-404',
  severity: 'warning',
  title: 'Soft 404: an empty or “not found” page returns 2xx',
  why: 'Engines drop it, and keep spending crawl budget on it.',
  fix: 'Return 404 or 410, or restore the content.',
  getFixDetail: (audit, instances) => collectPageAdvice(audit, instances, getStreamedNotFoundAdvice),
  source: DOCUMENTATION_URLS.errors,
  likely: true,
  findInstances: (audit) =>
    collectPageInstances(audit, (page) => {
      if (page.rawRecord!.html?.isStreamedNotFound)
        return `It returns ${page.rawRecord!.status}, and then streams the not-found page of Next.js, with a noindex.`;
      const isBlank = page.reason === 'no-content' && page.evidence.emptyBody === 'blank';
      return (
        (isBlank || page.reason === 'soft-404') &&
        !isFormResultPage(audit, page) &&
        `It ${describeNonIndexableReason(page)}.`
      );
    }),
};
