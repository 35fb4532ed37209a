import { getOrigin } from '../../url/http-url.ts';
import { normalizeUrlEscapes } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

export const sitemapFolderRule: FindingRule = {
  id: 'sitemap-folder',
  severity: 'info',
  title: 'Sitemap URLs outside the sitemap’s directory',
  why: 'By the protocol a sitemap covers only its own directory, unless it is submitted to the engine.',
  fix: 'Move the file to the root, or submit it.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances: (audit) =>
    collectSitemapInstances(audit, ({ url, record }) => {
      const directoryUrl = new URL('.', url).href;
      const prefix = normalizeUrlEscapes(directoryUrl);
      const origin = getOrigin(url);
      const outOfScopeUrls =
        record?.contents?.urls.filter(
          (listedUrl) => getOrigin(listedUrl) === origin && !`${normalizeUrlEscapes(listedUrl)}/`.startsWith(prefix),
        ) ?? [];
      return (
        outOfScopeUrls.length > 0 &&
        `It is in ${directoryUrl} and lists ${formatFirstUrlWithCount(outOfScopeUrls[0]!, outOfScopeUrls.length)}`
      );
    }),
};
