import { isRedirect } from '../../http/status-codes.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsInstances } from '../rule-helpers.ts';

export const robotsRedirectsRule: FindingRule = {
  id: 'robots-redirects',
  severity: 'warning',
  title: 'Broken robots.txt redirect',
  why: 'Google gives up after five hops, Bing after ten, and then they crawl without rules.',
  fix: 'Serve the file directly.',
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) =>
    collectRobotsInstances(audit, ({ status, failure, redirects }) => {
      const { name, maxRobotsRedirects } = audit.bot;
      if (!failure && isRedirect(status)) return `It still returns ${status} at ${redirects.at(-1) ?? 'its own URL'}`;
      return (
        redirects.length > maxRobotsRedirects &&
        `It takes ${redirects.length} redirects; ${name} follows ${maxRobotsRedirects}.`
      );
    }),
};
