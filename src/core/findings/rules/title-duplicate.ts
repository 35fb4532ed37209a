import { areAlternates } from '../../audit/alternates.ts';
import type { Audit } from '../../audit/audit.ts';
import type { ContentPage } from '../../audit/content-pages.ts';
import { getDuplicateGroups } from '../../audit/duplicate-groups.ts';
import { createKnownTitlePredicate } from '../../audit/page-titles.ts';
import { parsePagination } from '../../url/page-variants.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingInstance, FindingRule } from '../finding.ts';
import { formatFirstUrlWithCount } from '../rule-helpers.ts';

/** Includes a tag outside the head, as Next.js streams it. `hreflang-invalid` reports its position. */
const hasAlternateTag = ({ record }: ContentPage, targetUrl: string): boolean =>
  record.html.alternates.some(({ url }) => isSameUrl(url, targetUrl));

/** Returns the instances for `pages`, which share a title. A paginated series counts as its first crawled page. */
function createGroupInstances(audit: Audit, pages: ContentPage[]): FindingInstance[] {
  if (pages.length < 2) return [];
  const [firstPage, ...otherPages] = Map.groupBy(pages, ({ url }) => parsePagination(url).seriesKey)
    .values()
    .map(([page]) => page!);
  const firstUrl = firstPage!.url;
  const duplicateUrls = otherPages
    .filter(
      (page) =>
        !areAlternates(audit, firstUrl, page.url) &&
        !hasAlternateTag(firstPage!, page.url) &&
        !hasAlternateTag(page, firstUrl),
    )
    .map(({ url }) => url);
  if (duplicateUrls.length === 0) return [];
  const prefix = `“${pages[0]!.record.html.title}” is also the title of`;
  return [
    { url: firstUrl, detail: `${prefix} ${formatFirstUrlWithCount(duplicateUrls[0]!, duplicateUrls.length)}` },
    ...duplicateUrls.map((url) => ({ url, detail: `${prefix} ${firstUrl}` })),
  ];
}

export const titleDuplicateRule: FindingRule = {
  id: 'title-duplicate',
  severity: 'info',
  title: 'Duplicate titles',
  why: 'Searchers cannot tell the pages apart, and engines may rewrite their titles.',
  fix: 'Give each page a title of its own.',
  source: DOCUMENTATION_URLS.titles,
  findInstances(audit) {
    // Pages with identical text count once, because `duplicate-content` reports them.
    const pages = getDuplicateGroups(audit)
      .map(([page]) => page!)
      .filter(({ record }) => record.html.title)
      .filter(createKnownTitlePredicate(audit));
    const groups = Map.groupBy(pages, ({ record: { html } }) => `${html.lang?.toLowerCase()} ${html.title}`);
    return [...groups.values()].flatMap((group) => createGroupInstances(audit, group));
  },
};
