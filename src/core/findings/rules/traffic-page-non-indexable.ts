import { findTrafficObstacle, getSearchConsoleComparison } from '../../audit/search-console/comparison.ts';
import { isGoogleSearchAudit } from '../../audit/search-console/expected-state.ts';
import { formatCount } from '../../text/text-format.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';

export const trafficPageNonIndexableRule: FindingRule = {
  id: 'traffic-page-non-indexable',
  severity: 'error',
  title: 'Pages with search traffic are non-indexable',
  why: 'Search Console counted clicks for these URLs. Google can drop each from its results when it next crawls it.',
  fix: 'Make each page indexable again. If it has moved, redirect it permanently (301) to its closest replacement.',
  source: DOCUMENTATION_URLS.errors,
  findInstances(audit) {
    if (!isGoogleSearchAudit(audit)) return [];
    return getSearchConsoleComparison(audit).rows.flatMap(({ page, clicks }) => {
      const obstacle = clicks ? findTrafficObstacle(audit, page) : null;
      if (!obstacle) return [];
      const isTemporary = obstacle.reason === 'redirect' && !obstacle.evidence.redirect!.isPermanent;
      const prefix = obstacle !== page ? `redirects to ${obstacle.url}, which ` : isTemporary ? 'temporarily ' : '';
      return {
        url: page.url,
        detail: `It had ${formatCount(clicks!, 'click')}, and ${prefix}${describeNonIndexableReason(obstacle)}`,
      };
    });
  },
};
