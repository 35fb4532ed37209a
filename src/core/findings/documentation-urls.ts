const SEARCH_DOCS_URL = 'https://developers.google.com/search/docs';
const CRAWLING_DOCS_URL = `${SEARCH_DOCS_URL}/crawling-indexing`;

/** The URLs of the documentation that supports the finding rules. */
export const DOCUMENTATION_URLS = {
  robots: 'https://developers.google.com/crawling/docs/robots-txt/robots-txt-spec',
  directives: `${CRAWLING_DOCS_URL}/robots-meta-tag`,
  canonicals: `${CRAWLING_DOCS_URL}/consolidate-duplicate-urls`,
  head: `${CRAWLING_DOCS_URL}/valid-page-metadata`,
  redirects: `${CRAWLING_DOCS_URL}/301-redirects`,
  size: `${CRAWLING_DOCS_URL}/googlebot`,
  scripts: `${CRAWLING_DOCS_URL}/javascript/javascript-seo-basics`,
  errors: `${CRAWLING_DOCS_URL}/troubleshoot-crawling-errors`,
  sitemaps: `${CRAWLING_DOCS_URL}/sitemaps/build-sitemap`,
  hreflang: `${SEARCH_DOCS_URL}/specialty/international/localized-versions`,
  links: `${CRAWLING_DOCS_URL}/links-crawlable`,
  titles: `${SEARCH_DOCS_URL}/appearance/title-link`,
} as const;
