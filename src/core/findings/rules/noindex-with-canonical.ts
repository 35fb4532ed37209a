import { isSameUrl } from '../../url/url-identity.ts';
import { getSources } from '../../verdict/index-causes.ts';
import { resolveCanonical } from '../../verdict/redirects-and-canonicals.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const noindexWithCanonicalRule: FindingRule = {
  id: 'noindex-with-canonical',
  severity: 'warning',
  title: 'Noindex with a canonical to another URL',
  why: 'One says to drop the page, the other to merge it with another.',
  fix: 'Keep the canonical for a duplicate, or else the noindex.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ url, evidence: { noindex, canonicals, restrictionSignals } }) => {
      const canonical = resolveCanonical(canonicals);
      return (
        noindex?.uncertainty === null &&
        canonical &&
        !isSameUrl(canonical.url, url) &&
        `${getSources(restrictionSignals.noindex).join(' and ')} beside ${getSources(canonicals).join(' and ')}`
      );
    }),
};
