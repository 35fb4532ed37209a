import type { SitemapContentsBuilder, SitemapEntry } from './contents-builder.ts';
import type { XmlFormat } from './xml-scanner.ts';

/** A child element of an entry. `name` includes its prefix, and `text` excludes the text of its own children. */
export interface EntryField {
  name: string;
  text: string;
  rel: string | undefined;
  href: string | undefined;
  hreflang: string | undefined;
}

const DATE_ELEMENT_NAMES: Record<XmlFormat, string> = {
  urlset: 'lastmod',
  index: 'lastmod',
  rss: 'pubDate',
  atom: 'updated',
};

export function toSitemapEntry(tagName: string, fields: EntryField[], format: XmlFormat): SitemapEntry {
  // Use only children with the entry's namespace prefix: `image:loc` is not the page URL.
  const prefix = tagName.slice(0, tagName.indexOf(':') + 1);
  const locationName = prefix + (format === 'rss' || format === 'atom' ? 'link' : 'loc');
  const dateName = prefix + DATE_ELEMENT_NAMES[format];
  const entry: SitemapEntry = { location: '' };
  for (const { name, text, rel = 'alternate', href = '', hreflang } of fields) {
    const isAlternate = rel === 'alternate' || rel.trim().toLowerCase() === 'alternate';
    if (name === locationName) {
      entry.location ||= (format !== 'atom' ? text : isAlternate ? href : '').trim();
    } else if (name === dateName) {
      entry.lastmod ??= text.trim();
    } else if (format === 'urlset' && hreflang !== undefined && isAlternate && /(?:^|:)link$/.test(name)) {
      (entry.alternates ??= []).push([hreflang.trim(), href.trim()]);
    }
  }
  return entry;
}

export const reportMisplacedLocElement = (builder: SitemapContentsBuilder, example?: string): void =>
  builder.reportDataLoss('malformed', 'stray-loc', example);

export const reportOversizedEntry = (builder: SitemapContentsBuilder, example?: string): void =>
  builder.reportDataLoss('too-large', 'entry-too-large', example);

export const reportUnexpectedEnd = (builder: SitemapContentsBuilder): void =>
  builder.reportDataLoss('malformed', 'unclosed-root');
