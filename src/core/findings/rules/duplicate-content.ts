import { areAlternates } from '../../audit/alternates.ts';
import { getDuplicateGroups } from '../../audit/duplicate-groups.ts';
import { INDEX_FILE_PATTERN } from '../../url/page-variants.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { formatFirstUrlWithCount } from '../rule-helpers.ts';
import { collectPageAdvice, getStreamedMetadataAdvice } from '../platform-fixes.ts';

export const duplicateContentRule: FindingRule = {
  id: 'duplicate-content',
  severity: 'warning',
  title: 'Duplicate content',
  why: 'Engines keep one of them, and may not choose the one you would.',
  fix: 'Redirect the copies to one URL, or name it as their canonical.',
  getFixDetail: (audit, instances) =>
    collectPageAdvice(audit, instances, (page) => getStreamedMetadataAdvice(audit, page, 'canonicals')),
  source: DOCUMENTATION_URLS.canonicals,
  findInstances(audit) {
    const indexFileDuplicates: string[][] = [];
    const instances = getDuplicateGroups(audit).flatMap((group) => {
      const urlGroups = [
        ...Map.groupBy(
          group.map(({ url }) => url),
          (url) => url.replace(INDEX_FILE_PATTERN, ''),
        ).values(),
      ];
      indexFileDuplicates.push(...urlGroups.filter((urls) => urls.length > 1));
      const [firstUrl, ...remainingUrls] = urlGroups.map((urls) => urls[0]!);
      const duplicateUrls = remainingUrls.filter((url) => !areAlternates(audit, firstUrl!, url));
      if (duplicateUrls.length === 0) return [];
      return [
        { url: firstUrl!, detail: `Same text as ${formatFirstUrlWithCount(duplicateUrls[0]!, duplicateUrls.length)}` },
        ...duplicateUrls.map((url) => ({ url, detail: `Same text as ${firstUrl}` })),
      ];
    });
    // Index file duplicates result from one server setting, so they are reported once for all directories.
    const [exampleUrls] = indexFileDuplicates;
    if (!exampleUrls) return instances;
    const directoryCountNote =
      indexFileDuplicates.length > 1 ? ` Directories where this happens: ${indexFileDuplicates.length}.` : '';
    return [
      {
        url: exampleUrls[1]!,
        detail: `It is ${exampleUrls[0]} under another name: a directory and its index file both respond.${directoryCountNote}`,
      },
      ...instances,
    ];
  },
};
