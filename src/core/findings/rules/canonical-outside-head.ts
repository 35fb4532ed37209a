import { isSameUrl } from '../../url/url-identity.ts';
import { isReadInHead } from '../../verdict/head-position.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';
import { collectPageAdvice, getStreamedMetadataAdvice } from '../platform-fixes.ts';

export const canonicalOutsideHeadRule: FindingRule = {
  id: 'canonical-outside-head',
  severity: 'warning',
  title: 'Canonical outside the head',
  why: 'Engines ignore it there.',
  fix: 'Move it up, above anything that ends the head.',
  getFixDetail: (audit, instances) =>
    collectPageAdvice(audit, instances, (page) => getStreamedMetadataAdvice(audit, page, 'canonicals')),
  source: DOCUMENTATION_URLS.head,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ evidence }, { html }) => {
      const locationLabel = html?.headEndedBy ? `The head is ended early by ${html.headEndedBy}` : 'In the body';
      return html?.canonicals
        .filter(
          (tag) =>
            !isReadInHead(tag, html, audit.view.evaluationBot) &&
            !(tag.url && isSameUrl(tag.url, evidence.canonical?.url)),
        )
        .map(({ source }) => `${locationLabel}: ${source}`);
    }),
};
