import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const curlyQuotesRule: FindingRule = {
  id: 'curly-quotes',
  severity: 'error',
  title: 'Curly quotes in a tag',
  why: 'HTML knows only straight quotes, so the tag does not work.',
  fix: 'Retype the quotes as " in a code editor.',
  source: DOCUMENTATION_URLS.directives,
  findInstances: (audit) => collectPageInstances(audit, (_, { html }) => html?.curlyQuotedTags),
};
