import type { Audit } from '../../audit/audit.ts';
import { getLinkGraph } from '../../audit/link-graph.ts';
import { removeQuery } from '../../url/http-url.ts';
import { toggleTrailingSlash } from '../../url/page-variants.ts';
import { createTermSet } from '../../url/term-matching.ts';
import { HTML_EXTENSION_PATTERN, SCRIPT_EXTENSION_PATTERN } from '../../url/url-parts.ts';
import { isRenderMissing } from '../../verdict/render-state.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { hasUrlTerm } from '../redirect-purpose.ts';
import { collectPageInstances } from '../rule-helpers.ts';
import { isSignInUrl } from '../sign-in-page.ts';

/** URL parts of targets that a site has no reason to expose to crawlers. */
const UTILITY_TERMS = createTermSet(`print printable share sharer email popup modal ajax admin-ajax api wp-json download
  export cart basket checkout wishlist compare account sort sort-by order-by filter`);

function isFileUrl(url: string): boolean {
  const extension = /\.[a-z][a-z\d]{1,4}$/i.exec(removeQuery(url))?.[0];
  if (!extension) return false;
  return extension === '.json' || !(HTML_EXTENSION_PATTERN.test(extension) || SCRIPT_EXTENSION_PATTERN.test(extension));
}

function hasInlink(audit: Audit, url: string): boolean {
  const id = audit.site.getUrlId(url);
  return id !== undefined && (url === audit.view.resolvedStartUrl || getLinkGraph(audit).countInlinks(id) > 0);
}

/** Returns true if `url` may be an indexable page of the site, and no crawled page has an `<a href>` to it. */
const isUnlinkedPage = (audit: Audit, url: string): boolean =>
  audit.view.isInScope(url) &&
  !hasInlink(audit, url) &&
  !hasInlink(audit, toggleTrailingSlash(url)) &&
  audit.findPageByUrl(url)?.index !== 'no' &&
  audit.view.canFetch(url) &&
  !isFileUrl(url) &&
  !isSignInUrl(url) &&
  !hasUrlTerm(url, UTILITY_TERMS);

export const linkNotCrawlableRule: FindingRule = {
  id: 'link-not-crawlable',
  severity: 'warning',
  title: 'Uncrawlable links',
  why: 'Crawlers follow only <a href> with a URL. They do not click, so they may never find the target.',
  fix: 'Use <a href="…"> with the URL of the target. A script can still handle the click.',
  source: DOCUMENTATION_URLS.links,
  findInstances(audit) {
    const isUnlinkedByUrl = new Map<string, boolean>();
    return collectPageInstances(
      audit,
      ({ followsLinks, renderState }, { html }) =>
        followsLinks &&
        html?.uncrawlableLinks
          // A framework may turn an attribute into an `<a href>` when the page is rendered.
          ?.filter(({ kind }) => kind === 'script' || !isRenderMissing(renderState))
          .filter(({ url }) => !url || isUnlinkedByUrl.getOrInsertComputed(url, () => isUnlinkedPage(audit, url)))
          .map(({ url, source }) =>
            url
              ? `${source} leads to ${url}, and no crawled page has an <a href> to it.`
              : `${source} loads the next page by a form submission.`,
          ),
    );
  },
};
