import { isSameUrl } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const canonicalUnusableRule: FindingRule = {
  id: 'canonical-unusable',
  severity: 'warning',
  title: 'Invalid canonical',
  why: 'Engines ignore it, or take it for another URL.',
  fix: 'Give it a full http or https href and no other attribute.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ evidence }, { html, headerCanonicals }) =>
      [...headerCanonicals, ...(html?.canonicals ?? [])].flatMap(({ url, isQualified, inHead, source }) => {
        if (!inHead || html?.curlyQuotedTags.includes(source)) return [];
        if (url === null) return `It names no http or https URL: ${source}`;
        if (/(?:href ?= ?["']?|^Link: <)www\./i.test(source)) return `Without a scheme it means ${url}`;
        return isQualified && !isSameUrl(url, evidence.canonical?.url)
          ? `hreflang, lang, media or type voids it: ${source}`
          : [];
      }),
    ),
};
