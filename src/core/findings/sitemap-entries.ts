import type { Audit } from '../audit/audit.ts';
import { getListingSitemapUrls } from '../model/sitemap-membership.ts';
import type { FindingInstance } from './finding.ts';
import { formatFirstUrlWithCount } from './rule-helpers.ts';

/** The findings whose URLs are sitemap entries. The URLs of the other sitemap findings are the files themselves. */
export const SITEMAP_ENTRY_FINDING_IDS: ReadonlySet<string> = new Set([
  'orphan-page',
  'orphan-page-possible',
  'sitemap-lists-non-indexable',
]);

const MAX_NAMED_FILE_COUNT = 3;

/** Appends the sitemap files that list its URL to the detail of each instance of a finding about sitemap entries. */
export function appendSitemapFiles(audit: Audit, findingId: string, instances: FindingInstance[]): FindingInstance[] {
  if (!SITEMAP_ENTRY_FINDING_IDS.has(findingId)) return instances;
  return instances.map((instance) => {
    const fileUrls = getListingSitemapUrls(audit.site, instance.url);
    if (fileUrls.length === 0) return instance;
    const fileList =
      fileUrls.length > MAX_NAMED_FILE_COUNT
        ? formatFirstUrlWithCount(fileUrls[0]!, fileUrls.length)
        : fileUrls.join(' and ');
    return { ...instance, detail: `${instance.detail} (Listed in ${fileList})` };
  });
}
