import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const htmlTooLargeRule: FindingRule = {
  id: 'html-too-large',
  severity: 'warning',
  title: 'HTML over the bot’s size limit',
  why: 'Text, links and tags past the limit are lost.',
  fix: 'Move inline scripts, styles and data to files.',
  source: DOCUMENTATION_URLS.size,
  findInstances: (audit) =>
    collectPageInstances(audit, (_, { html, byteCount, isTruncated }) => {
      const [maxBytes] = audit.bot.maxDocumentBytes ?? audit.bot.htmlByteLimitRange;
      return (
        html &&
        byteCount > maxBytes &&
        `It has ${isTruncated ? 'over ' : ''}${byteCount.toLocaleString('en')} bytes; ${audit.bot.name} reads about ${maxBytes / 1e6} MB.`
      );
    }),
};
