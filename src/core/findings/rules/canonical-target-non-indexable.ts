import { findReferencedPage } from '../../audit/site-check-verdicts.ts';
import { resolveCanonical } from '../../verdict/redirects-and-canonicals.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const canonicalTargetNonIndexableRule: FindingRule = {
  id: 'canonical-target-non-indexable',
  severity: 'error',
  title: 'Canonical points to a non-indexable URL',
  why: 'Engines may ignore the canonical, or index neither URL.',
  fix: 'Name the final, indexable URL.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ reason, evidence }) => {
      const canonicalTag = reason === 'canonicalised' && resolveCanonical(evidence.canonicals);
      const targetPage =
        canonicalTag && canonicalTag === evidence.canonical && findReferencedPage(audit, canonicalTag.url);
      return (
        targetPage &&
        targetPage.index === 'no' &&
        `Its canonical, ${targetPage.url}, ${describeNonIndexableReason(targetPage)}`
      );
    }),
};
