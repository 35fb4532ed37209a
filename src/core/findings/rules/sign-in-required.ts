import { getRedirectChain } from '../../audit/redirect-chain.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';
import { isSignInPage, isSignInUrl } from '../sign-in-page.ts';

export const signInRequiredRule: FindingRule = {
  id: 'sign-in-required',
  severity: 'warning',
  title: 'Sign-in required',
  why: 'Crawlers send no cookies, and nor does Crawlsight, so neither sees what lies behind the sign-in.',
  fix: 'Start from a public page. To audit a staging site, guard it with Basic auth in place of a sign-in form.',
  source: DOCUMENTATION_URLS.errors,
  likely: true,
  findInstances(audit) {
    if (audit.site.settings.mode === 'list') return [];
    const { start } = audit;
    const { pages } = getRedirectChain(audit, start);
    const finalPage = pages.at(-1)!;
    if (start.reason !== 'redirect')
      return createInstances(start.url, isSignInPage(start, false) && 'It is a sign-in page.');
    const signInUrl = isSignInPage(finalPage, true)
      ? finalPage.url
      : [finalPage.url, finalPage.evidence.redirect?.targetUrl].find(
          (url) => url && !isSameUrl(url, start.url) && isSignInUrl(url),
        );
    return createInstances(start.url, signInUrl && `It redirects to a sign-in page: ${signInUrl}`);
  },
};
