import { getAlternatesByPage } from '../../audit/alternates.ts';
import { findReferencedPage } from '../../audit/site-check-verdicts.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const hreflangNonIndexableRule: FindingRule = {
  id: 'hreflang-non-indexable',
  severity: 'warning',
  title: 'Hreflang points to a non-indexable URL',
  why: 'Engines cannot show that version.',
  fix: 'Name the URL under which the version can be indexed.',
  source: DOCUMENTATION_URLS.hreflang,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      ({ url, reason }) =>
        reason === 'indexable' &&
        [...(getAlternatesByPage(audit).get(url) ?? [])]
          .flatMap(([target, isOnlyXDefault]) => {
            const page = findReferencedPage(audit, target);
            // Google allows x-default to be a page that redirects by language.
            if (page?.index !== 'no' || (page.reason === 'redirect' && isOnlyXDefault)) return [];
            return `It names ${target}, which ${describeNonIndexableReason(page)}.`;
          })
          .sort(),
    ),
};
