import { areAlternates } from '../../audit/alternates.ts';
import { getDuplicateGroups } from '../../audit/duplicate-groups.ts';
import { findNearDuplicates } from '../../audit/similar-pages.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

export const nearDuplicateRule: FindingRule = {
  id: 'near-duplicate',
  severity: 'info',
  title: 'Near-duplicate content',
  why: 'Engines may treat them as one.',
  fix: 'Merge them, name one as the canonical, or make each say something of its own.',
  source: DOCUMENTATION_URLS.canonicals,
  likely: true,
  findInstances: (audit) =>
    findNearDuplicates(getDuplicateGroups(audit).map(([first]) => first!))
      .filter(([page, originalPage]) => !areAlternates(audit, page.url, originalPage.url))
      .map(([page, originalPage]) => ({ url: page.url, detail: `Nearly the same text as ${originalPage.url}` })),
};
