import { getPageResourceUrls } from '../../audit/page-resources.ts';
import { isCdnEndpoint } from '../../url/cdn-endpoint.ts';
import { UrlMap } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';

export const resourceBlockedRule: FindingRule = {
  id: 'resource-blocked',
  severity: 'warning',
  title: 'Resources blocked by robots.txt',
  why: 'The bot renders pages without them, and may miss content.',
  fix: 'Allow the files that pages need.',
  source: DOCUMENTATION_URLS.scripts,
  findInstances(audit) {
    if (audit.bot.runsScripts === 'no') return [];
    const firstPageByResource = new UrlMap<string>();
    for (const page of audit.pages)
      for (const resourceUrl of getPageResourceUrls(page)) firstPageByResource.getOrInsert(resourceUrl, page.url);
    return [...firstPageByResource].flatMap(([url, pageUrl]) => {
      const { answer, line } = audit.view.getRobotsPolicy(url).checkAccess(url);
      const isBlocked = answer === 'no' && line > 0 && !isCdnEndpoint(url);
      return createInstances(url, isBlocked && `Line ${line} blocks it. Used by ${pageUrl}`);
    });
  },
};
