import { isBrokenRedirectChain } from '../../audit/redirect-chain.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRedirectInstances } from '../rule-helpers.ts';

export const redirectChainRule: FindingRule = {
  id: 'redirect-chain',
  severity: 'warning',
  title: 'Redirect chain',
  why: 'Each hop costs a request and a wait.',
  fix: 'Redirect or link straight to the last URL.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    collectRedirectInstances(audit, (redirectChain) => {
      const targets = redirectChain.pages.flatMap(({ reason, evidence }) =>
        reason === 'redirect' ? [evidence.redirect!.targetUrl] : [],
      );
      return (
        !isBrokenRedirectChain(redirectChain) && targets.length > 1 && `${targets.length} hops: ${targets.join(' → ')}`
      );
    }),
};
