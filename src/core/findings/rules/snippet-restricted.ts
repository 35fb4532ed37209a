import { getDocumentedSignals, isSnippetForbidden } from '../../audit/snippet-controls.ts';
import { getSources } from '../../verdict/index-causes.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const snippetRestrictedRule: FindingRule = {
  id: 'snippet-restricted',
  severity: 'info',
  title: 'Snippets blocked on an indexable page',
  why: 'It is listed without a text snippet. Google also keeps its content out of AI Overviews and AI Mode.',
  fix: 'If that is not intended, remove nosnippet or max-snippet:0. To exclude only a passage, mark it with data-nosnippet.',
  source: DOCUMENTATION_URLS.directives,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      (page) => page.index === 'yes' && getSources(getDocumentedSignals(page, audit.bot).filter(isSnippetForbidden)),
    ),
};
