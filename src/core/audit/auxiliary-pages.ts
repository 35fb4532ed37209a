import { getSitemapUrls } from '../model/sitemap-membership.ts';
import { getPathAndQuery, removeQuery } from '../url/http-url.ts';
import type { Audit, AuditedPage } from './audit.ts';

const MEDIA_EXTENSION = String.raw`\.(?:jpe?g|png|gif|webp|avif|svg|mp[34]|m4[av]|mov|webm|og[gv]|wav|pdf|zip)`;
const MEDIA_FILE_PATTERN = new RegExp(`([^/]+?)(?:-scaled|-\\d+x\\d+)?${MEDIA_EXTENSION}$`, 'i');
const PAGINATION_PATTERN =
  /\/(?:page|pagina|seite|comment-page)[/-]?\d+(?:\/|\.html?)?(?:\?|$)|[?&](?:(?:[\w-]+[-_])?page|paged|pg|cpage|pagenum(?:ber)?|pagina|seite|offset|(?:limit)?start|skip)=\d+(?:&|$)|[?&](?:page|file|subcat)(?:from|until)=/i;

/** The kinds of page that only list or repeat other content. Each pattern is matched against the path and query. */
const AUXILIARY_URL_PATTERNS = {
  pagination: PAGINATION_PATTERN,
  attachment: new RegExp(`/attachment/|[?&]attachment(?:_id)?=|[/=][^/=:]+:[^/&]+${MEDIA_EXTENSION}$`, 'i'),
  date: /\/(?:19|20)\d\d(?:\/[01]?\d(?:\/[0-3]?\d)?)?\/?$|[?&]m=(?:19|20)\d{2,6}$/,
  author: /\/author\/[^/?]+\/?$|[?&]author(?:_name)?=/i,
  feed: /\/(?:feed|rss|atom|embed|trackback)\/?$|[?&]feed=/i,
  search: /\/search\/[^/?]|[?&](?:s|q|query|search|keywords?)=/i,
  filter:
    /[?&](?:sort(?:_?by)?|order(?:_?by)?|filter[^=&]*|(?:min|max)_?price|per_?page|limit|print(?:able)?|replytocom|oldid|redirect)=/i,
};
/** The kinds that some sites list and others omit. They are auxiliary only if the site's sitemaps omit the whole kind. */
const OPTIONAL_URL_PATTERNS = {
  tag: /\/(?:[\w-]+[-_])?tag(?:s|ged)?\/[^/?]+\/?$|[?&]tag=/i,
  category: /\/categor(?:y|ies)\/[^?]+$|[?&]cat=\d+$|[/=]Category:/,
  format: /\/type\/[^/?]+\/?$|[?&]post_format=/i,
  user: /\/(?:users?|members?|profiles?)\/[^/?]+\/?$|[/=]User:/,
  talk: /[/=](?:\w+_t|T)alk:/,
  template: /[/=](?:Template|Module|MediaWiki):/,
};
const URL_PATTERNS_BY_KIND = Object.entries({ ...AUXILIARY_URL_PATTERNS, ...OPTIONAL_URL_PATTERNS });

/** An attachment page has a caption at most, besides the text of the site's template. */
const MAX_ATTACHMENT_PROSE_LENGTH = 800;
/** Bounds the matching time, which is quadratic in the length of a URL for some patterns. */
const MAX_CLASSIFIED_URL_LENGTH = 500;

export const isPaginationUrl = (url: string): boolean => getUrlKind(url) === 'pagination';

function getUrlKind(url: string): string | null {
  const pathAndQuery = getPathAndQuery(url).slice(0, MAX_CLASSIFIED_URL_LENGTH);
  return URL_PATTERNS_BY_KIND.find(([, pattern]) => pattern.test(pathAndQuery))?.[0] ?? null;
}

const toSlug = (name: string): string => name.toLowerCase().replace(/[^a-z\d%]/g, '');

/** Returns true if `page` has little text and links to a media file after which it is named, or to an upload of its parent. */
function isAttachmentPage({ site, view }: Audit, page: AuditedPage): boolean {
  const html = page.record?.html;
  const [, parentUrl, name] = /^([^?]*\/)([^/?]+)\/?$/.exec(page.url) ?? [];
  if (!html || html.proseLength > MAX_ATTACHMENT_PROSE_LENGTH || !name || getPathAndQuery(page.url) === '/')
    return false;
  const pageSlugs = [toSlug(name), toSlug(name.replace(/-\d+$/, ''))];
  const hasListedParent = getPathAndQuery(parentUrl!) !== '/' && getSitemapUrls(site).has(parentUrl!);
  let hasAttachment = false;
  view.forEachLink(page.id, page, (targetId) => {
    const targetUrl = removeQuery(site.urls[targetId]!);
    const fileName = targetUrl.includes('/uploads/') && MEDIA_FILE_PATTERN.exec(targetUrl.slice(-200))?.[1];
    if (fileName) hasAttachment ||= hasListedParent || pageSlugs.includes(toSlug(fileName));
  });
  return hasAttachment;
}

/**
 * Returns a predicate for the pages that a sitemap need not list: pagination, attachment pages, archives and the like.
 * A kind of which the site's sitemaps list a URL is content on that site, and is not auxiliary.
 */
export function createAuxiliaryPagePredicate(audit: Audit): (page: AuditedPage) => boolean {
  const sitemapUrls = getSitemapUrls(audit.site);
  let listedKinds: Set<string | null> | undefined;
  return (page) => {
    if (page.url === audit.view.resolvedStartUrl) return false;
    const kind = getUrlKind(page.url);
    if (kind === null) return isAttachmentPage(audit, page);
    if (kind in OPTIONAL_URL_PATTERNS && sitemapUrls.size === 0) return false;
    return !(listedKinds ??= new Set(sitemapUrls.keys().map(getUrlKind))).has(kind);
  };
}
