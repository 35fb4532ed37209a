import { getContentPages } from '../../audit/content-pages.ts';
import { createKnownTitlePredicate } from '../../audit/page-titles.ts';
import { isRenderMissing } from '../../verdict/render-state.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

export const titleMissingRule: FindingRule = {
  id: 'title-missing',
  severity: 'warning',
  title: 'Missing title',
  why: 'Engines make up the title of the search result from headings or anchor text.',
  fix: 'Add a <title> that describes the page.',
  source: DOCUMENTATION_URLS.titles,
  findInstances: (audit) =>
    getContentPages(audit)
      .filter(({ record }) => !record.html.title)
      .filter(createKnownTitlePredicate(audit))
      .map(({ url, renderState }) => ({
        url,
        detail: isRenderMissing(renderState)
          ? 'Its raw HTML has no title. Its JavaScript was not run.'
          : 'Its <title> is missing or empty.',
      })),
};
