import { getOrigin, getPathAndQuery } from '../url/http-url.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { isAppShellPage } from './content-pages.ts';
import { getRedirectChain, isTemporaryRedirect } from './redirect-chain.ts';
import type { EdgeKind } from './site-view.ts';

/**
 * Traverses the edges that `canTraverse` accepts, breadth-first from `startPage`. Returns the newly reached pages and
 * marks them in `visited`.
 */
export function visitReachablePages(
  audit: Audit,
  startPage: AuditedPage,
  visited: Uint8Array,
  canTraverse: (page: AuditedPage, isFollowed: boolean, kind: EdgeKind) => boolean,
): AuditedPage[] {
  const reachedPages = [startPage];
  visited[startPage.id] = 1;
  for (const page of reachedPages) {
    audit.view.forEachEdge(page.id, page, (target, kind, isFollowed) => {
      const nextPage = visited[target] ? undefined : audit.findPageById(target);
      if (!nextPage || !canTraverse(page, isFollowed, kind)) return;
      visited[target] = 1;
      reachedPages.push(nextPage);
    });
  }
  return reachedPages.slice(1);
}

/**
 * Returns true if every link that the bot can reach was parsed and no page is an app shell, whose scripts could add
 * links.
 */
export const areAllReachableLinksKnown = ({ isLinkGraphComplete, pages }: Audit): boolean =>
  isLinkGraphComplete && !pages.some(isAppShellPage);

/** Returns true if `targetUrl` is `url` in another locale, version or spelling, as /en/about/ is for /about. */
function isUrlVariant(url: string, targetUrl: string): boolean {
  const normalizePath = (pageUrl: string): string =>
    `${getPathAndQuery(pageUrl)
      .toLowerCase()
      .replace(/\.html?$/, '')}/`.replace(/[/?&]+/g, '/');
  const [path, targetPath] = [normalizePath(url), normalizePath(targetUrl)];
  return targetPath.includes(path) || (targetPath !== '/' && path.endsWith(targetPath));
}

/** Returns true if `page` redirects temporarily to an unrelated URL, as a random-page link does. */
const isVariableRedirect = (page: AuditedPage): boolean =>
  isTemporaryRedirect(page) && !isUrlVariant(page.url, page.evidence.redirect!.targetUrl ?? page.url);

/**
 * Returns the indexable sitemap pages that no link, redirect or canonical reaches from the start page or the home page.
 * A temporary redirect to an unrelated URL counts only if it is the entry to a section.
 */
export function findUnlinkedPages(audit: Audit): AuditedPage[] {
  const { pages, start, view } = audit;
  const variableRedirects = new Set(pages.filter(isVariableRedirect));
  const candidates = pages.filter(
    ({ reason, inSitemap, depth }) =>
      reason === 'indexable' && inSitemap && (depth === null || variableRedirects.size > 0),
  );
  const roots = [view.resolvedStartUrl, `${getOrigin(view.resolvedStartUrl)}/`].flatMap(
    (url) => audit.findPageByUrl(url) ?? [],
  );
  const hasFetchedHtml = ({ crawl, record }: AuditedPage): boolean => crawl === 'yes' && Boolean(record?.html);
  if (candidates.length === 0 || !roots.some(hasFetchedHtml)) return [];
  const visited = new Uint8Array(audit.site.urls.length);
  const visitLinkedPages = (root: AuditedPage): unknown =>
    visitReachablePages(audit, root, visited, (page, _, kind) => kind !== 'hreflang' && !variableRedirects.has(page));
  for (const root of [start, ...roots]) getRedirectChain(audit, root).pages.forEach(visitLinkedPages);
  for (const redirectPage of variableRedirects) {
    const targetPage = getRedirectChain(audit, redirectPage).pages.at(-1)!;
    if (!visited[redirectPage.id] || visited[targetPage.id]) continue;
    const sectionPages = visitReachablePages(audit, targetPage, visited.slice(), (_, isFollowed) => isFollowed);
    if (sectionPages.filter(({ index }) => index === 'yes').length + 1 >= MIN_SECTION_PAGE_COUNT)
      visitLinkedPages(targetPage);
  }
  return candidates.filter(({ id }) => !visited[id]);
}

/**
 * The minimum number of pages in a section. Smaller groups, such as the pages behind a sign-in page, are not reported.
 */
export const MIN_SECTION_PAGE_COUNT = 3;
