export const LARGE_SITEMAP_URL_COUNT = 50_000;
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it'];

const getSitemapEntryPath = (index: number): string =>
  `/${LANGUAGES[index % LANGUAGES.length]}/products/item-${Math.floor(index / LANGUAGES.length)}`;

function buildSitemap(renderEntry: (index: number) => string): Buffer<ArrayBuffer> {
  return Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
${Array.from({ length: LARGE_SITEMAP_URL_COUNT }, (_, index) => `<url>${renderEntry(index)}</url>\n`).join('')}</urlset>`);
}

/** Generates a plain sitemap of about 7 MB, and one of about 45 MB in which each URL lists its hreflang alternates. */
export function generateLargeSitemaps(origin: string) {
  const renderLastmod = (index: number) => `<lastmod>2026-0${1 + (index % 9)}-1${index % 7}</lastmod>`;
  const hints = '<changefreq>weekly</changefreq><priority>0.5</priority>';
  const getEntryUrl = (index: number) =>
    `${origin}${getSitemapEntryPath(index)}-in-organic-cotton-with-a-round-neck-and-long-sleeves`;
  const renderAlternateLink = (languageCode: string, index: number) =>
    `\n  <xhtml:link rel="alternate" hreflang="${languageCode}" href="${getEntryUrl(index)}"/>`;
  const renderAlternateLinks = (index: number) =>
    LANGUAGES.map((languageCode, languageIndex) =>
      renderAlternateLink(languageCode, index - (index % LANGUAGES.length) + languageIndex),
    ).join('');
  return [
    {
      name: 'plain',
      alternateCount: 0,
      bytes: buildSitemap(
        (index) => `<loc>${origin}${getSitemapEntryPath(index)}</loc>${renderLastmod(index)}${hints}`,
      ),
    },
    {
      name: 'with hreflang',
      alternateCount: LARGE_SITEMAP_URL_COUNT * LANGUAGES.length,
      bytes: buildSitemap(
        (index) => `<loc>${getEntryUrl(index)}</loc>${renderLastmod(index)}${renderAlternateLinks(index)}`,
      ),
    },
  ];
}
