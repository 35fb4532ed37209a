import { UrlSet } from '../../url/url-identity.ts';
import { resolveCanonical } from '../../verdict/redirects-and-canonicals.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const canonicalConflictRule: FindingRule = {
  id: 'canonical-conflict',
  severity: 'error',
  title: 'Conflicting canonicals',
  why: 'Engines are likely to ignore them all.',
  fix: 'Keep one canonical.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      ({ evidence: { canonicals } }) =>
        canonicals.length > 1 &&
        !resolveCanonical(canonicals) &&
        `It names ${[...new UrlSet(canonicals.map(({ url }) => url))].join(' and ')}`,
    ),
};
