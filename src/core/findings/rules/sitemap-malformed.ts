import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, getSitemapProblemMessages } from '../rule-helpers.ts';

export const sitemapMalformedRule: FindingRule = {
  id: 'sitemap-malformed',
  severity: 'warning',
  title: 'Malformed sitemap',
  why: 'Engines may skip entries, or the whole file.',
  fix: 'Correct what writes the file.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances: (audit) =>
    collectSitemapInstances(audit, (node) => {
      const format = node.record?.contents?.format;
      const nestedIndexErrors =
        format === 'index' && node.parentUrl
          ? [`Google rejects an index that is listed in another: ${node.parentUrl}`]
          : [];
      return (
        format && [...getSitemapProblemMessages(node, 'malformed', 'bad-url', 'bad-lastmod'), ...nestedIndexErrors]
      );
    }),
};
