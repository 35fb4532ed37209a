import { getSources } from '../../verdict/index-causes.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

export const noindexHiddenByRobotsRule: FindingRule = {
  id: 'noindex-hidden-by-robots',
  severity: 'error',
  title: 'Noindex blocked by robots.txt',
  why: 'The bot never fetches the page, so it misses the noindex and may list the bare URL.',
  fix: 'Allow the URL in robots.txt and keep the noindex.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.directives,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      ({ reason, access, evidence: { noindex, restrictionSignals } }) =>
        reason === 'robots-blocked' &&
        noindex?.uncertainty === null &&
        `Line ${access.line} of robots.txt hides ${getSources(restrictionSignals.noindex).join(' and ')}`,
    ),
};
