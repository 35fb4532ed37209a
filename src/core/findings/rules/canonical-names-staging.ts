import { getHost } from '../../url/http-url.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

/** Captures the host of an absolute or scheme-relative href, in a tag or a Link header. */
const HREF_HOST_PATTERN = /(?:href\s*=\s*["']?|^Link: <)\s*(?:https?:)?\/\/([^/?#"'>\s]+)/i;

export const canonicalNamesStagingRule: FindingRule = {
  id: 'canonical-names-staging',
  severity: 'error',
  title: 'Canonical points to staging',
  why: 'Deployed like this, the page asks engines to index the staging copy in its place.',
  fix: 'Build canonicals from the production origin.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances(audit) {
    if (audit.site.settings.productionOrigin === null) return [];
    // Stored URLs are already mapped from production to staging, so only `source` shows which origin the canonical
    // specified.
    return collectPageInstances(audit, ({ url, evidence }) =>
      evidence.canonicals.flatMap(({ source }) => {
        const originalUrl = URL.parse(`//${HREF_HOST_PATTERN.exec(source)?.[1] ?? ''}`, url);
        return audit.view.isOnSite(url) && originalUrl?.host === getHost(url) ? `It has ${source}` : [];
      }),
    );
  },
};
