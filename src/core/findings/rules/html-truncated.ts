import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const htmlTruncatedRule: FindingRule = {
  id: 'html-truncated',
  severity: 'info',
  title: 'HTML over Crawlsight’s size limit',
  why: 'Tags and links past 15 MB are missing from this report.',
  fix: 'Make the page smaller.',
  source: DOCUMENTATION_URLS.size,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      (_, { html, isTruncated, byteCount }) =>
        html && isTruncated && `It goes on past ${byteCount.toLocaleString('en')} bytes.`,
    ),
};
