import { isSameUrl } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const refreshNotRedirectRule: FindingRule = {
  id: 'refresh-not-redirect',
  severity: 'info',
  title: 'Meta refresh that is not a redirect',
  why: 'The bot stays on this page.',
  fix: 'Use an HTTP 301 if the page has moved.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ url }, { html, headerRefresh }) => {
      const refresh = headerRefresh ?? html?.refreshes[0];
      if (!refresh) return null;
      if (refresh.url === null) return 'It names no http or https URL.';
      if (isSameUrl(refresh.url, url)) return `The page reloads itself after ${refresh.delaySeconds} s.`;
      return !headerRefresh && html?.refreshes[0]?.inNoscript && `It stands in <noscript> and leads to ${refresh.url}`;
    }),
};
