import { getContentPages } from '../../audit/content-pages.ts';
import { getProbeSummaries } from '../../audit/probe-summaries.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

export const formOnlyPageRule: FindingRule = {
  id: 'form-only-page',
  severity: 'info',
  title: 'Pages reachable only through a form',
  why: 'It could be reached by filling in the form, but today’s Googlebot seldom does.',
  fix: 'Link to it, or list it in a sitemap.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const formOnlyUrls = new Set(
      [...getProbeSummaries(audit).values()].flatMap((probe) => (probe?.only ? probe.pages : [])),
    );
    return getContentPages(audit)
      .filter(({ url }) => formOnlyUrls.has(url))
      .map(({ url }) => ({ url, detail: 'A form’s results lead to it, and no other page or sitemap does.' }));
  },
};
