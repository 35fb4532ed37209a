import type { AlternateTag } from '../../parsers/html/html-record.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { getHreflangError } from '../hreflang-code.ts';
import { collectPageInstances, collectSitemapInstances } from '../rule-helpers.ts';
import { collectPageAdvice, getStreamedMetadataAdvice } from '../platform-fixes.ts';
import { isReadInHead } from '../../verdict/head-position.ts';

function getAlternateTagError({ hreflang, url, isAbsolute }: AlternateTag, isInHead: boolean): string | null {
  if (!isInHead) return `“${hreflang}” is outside the head.`;
  return getHreflangError(hreflang) ?? (url && isAbsolute ? null : `The URL for “${hreflang}” is not absolute.`);
}

export const hreflangInvalidRule: FindingRule = {
  id: 'hreflang-invalid',
  severity: 'warning',
  title: 'Invalid hreflang annotation',
  why: 'Engines ignore it.',
  fix: 'Use codes such as en or en-GB, with absolute URLs, in the head.',
  getFixDetail: (audit, instances) =>
    collectPageAdvice(audit, instances, (page) => getStreamedMetadataAdvice(audit, page, 'alternates')),
  source: DOCUMENTATION_URLS.hreflang,
  findInstances: (audit) => [
    ...collectPageInstances(audit, (_, { html, headerAlternates }) =>
      [...headerAlternates, ...(html?.alternates ?? [])].flatMap(
        (tag) => getAlternateTagError(tag, isReadInHead(tag, html, audit.view.evaluationBot)) ?? [],
      ),
    ),
    ...collectSitemapInstances(audit, ({ record }) =>
      record?.contents?.alternates.flatMap(([, code]) => getHreflangError(code) ?? []),
    ),
  ],
};
