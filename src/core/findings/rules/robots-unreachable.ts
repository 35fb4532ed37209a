import { describeFailure, isClientSideFailure } from '../../http/request-failure.ts';
import { isUnavailableStatus } from '../../http/status-codes.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsInstances } from '../rule-helpers.ts';

export const robotsUnreachableRule: FindingRule = {
  id: 'robots-unreachable',
  severity: 'error',
  title: 'robots.txt unreachable',
  why: 'Google stops crawling a site whose robots.txt fails.',
  fix: 'Return 200 with the file, or 404 if there is none.',
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) =>
    collectRobotsInstances(audit, ({ status, failure }, { state }) => {
      if (failure) return !isClientSideFailure(failure) && `No response: ${describeFailure(failure)}.`;
      if (status === null || !isUnavailableStatus(status)) return null;
      return `It returns ${status}, so ${audit.bot.name} ${state === 'unreachable' ? 'stops crawling' : 'crawls without rules'}.`;
    }),
};
