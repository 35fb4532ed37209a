import type { SitemapFormat } from './sitemap-contents.ts';

export type XmlFormat = Exclude<SitemapFormat, 'text'>;

export interface XmlRoot {
  /** The qualified name, including any namespace prefix. */
  name: string;
  /** Null if the element is not the root of a sitemap or feed. */
  format: XmlFormat | null;
  namespace: string | null;
  /** The start and end indexes of the root's start tag. */
  start: number;
  end: number;
  isSelfClosing: boolean;
}

const FORMAT_BY_ROOT_NAME = new Map<string, XmlFormat>([
  ['urlset', 'urlset'],
  ['sitemapindex', 'index'],
  ['rss', 'rss'],
  ['RDF', 'rss'],
  ['feed', 'atom'],
]);
export const ENTRY_ELEMENT_NAMES: Record<XmlFormat, string> = {
  urlset: 'url',
  index: 'sitemap',
  rss: 'item',
  atom: 'entry',
};
const CLOSING_DELIMITERS: Record<string, string> = { '<!--': '-->', '<![CDATA[': ']]>', '<?': '?>' };
const SKIPPED_SECTION_PATTERN = String.raw`<!--|<!\[CDATA\[|<\?`;

/**
 * Yields the matches of `tagPattern` from `startIndex`, skipping comments, CDATA sections and processing instructions.
 * Returns the index at which to resume when more text arrives: the start of an unclosed section or tag, or else the end
 * of `text`.
 */
function* scanTags(text: string, tagPattern: string, startIndex: number): Generator<RegExpExecArray, number> {
  const pattern = new RegExp(`${SKIPPED_SECTION_PATTERN}|${tagPattern}`, 'g');
  let scannedIndex = (pattern.lastIndex = startIndex);
  for (let match; (match = pattern.exec(text)); scannedIndex = pattern.lastIndex) {
    if (match[2] !== undefined) {
      yield match;
      continue;
    }
    const closingDelimiter = CLOSING_DELIMITERS[match[0]]!;
    const end = text.indexOf(closingDelimiter, pattern.lastIndex);
    if (end < 0) return match.index;
    pattern.lastIndex = end + closingDelimiter.length;
  }
  const lastTagIndex = text.lastIndexOf('<');
  return lastTagIndex >= scannedIndex && !text.includes('>', lastTagIndex) ? lastTagIndex : text.length;
}

const ANY_TAG_PATTERN = String.raw`<(/?)([^\s<>/]*)[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*){0,100}(>?)`;

/** Returns true if every element in `xml` has a matching end tag. fast-xml-parser does not report mismatched tags. */
export function hasBalancedTags(xml: string): boolean {
  const openTagNames: string[] = [];
  for (const match of scanTags(xml, ANY_TAG_PATTERN, 0)) {
    const name = match[2]!;
    if (!name || !match[3] || (match[1] && openTagNames.pop() !== name)) return false;
    if (!match[1] && !match[0].endsWith('/>')) openTagNames.push(name);
  }
  return openTagNames.length === 0;
}

/** Returns the first element at or after `startIndex`, or null if there is none. */
export function findXmlRoot(text: string, startIndex: number): XmlRoot | null {
  const [match] = scanTags(text, String.raw`<(?:([\w.-]{1,40}):)?([A-Za-z][\w.-]{0,40})(?=[\s/>])([^<>]*)`, startIndex);
  if (!match) return null;
  const [tag, prefix, localName = '', attributes = ''] = match;
  const namespacePattern = new RegExp(String.raw`\sxmlns${prefix ? `:${prefix}` : ''}\s*=\s*["']([^"']*)`);
  return {
    name: prefix ? `${prefix}:${localName}` : localName,
    format: FORMAT_BY_ROOT_NAME.get(localName) ?? null,
    namespace: namespacePattern.exec(attributes)?.[1] ?? null,
    start: match.index,
    end: match.index + tag.length + 1,
    isSelfClosing: text.startsWith('/>', match.index + tag.length - 1),
  };
}

/** The maximum length of an entry, which is parsed as a unit. It allows for the 1,000 images that an entry may list. */
export const MAX_ENTRY_LENGTH = 2_000_000;

export interface XmlFragment {
  /**
   * `unclosed` and `unopened` are entries without an end tag or a start tag. `stray` is a `<loc>` outside any entry.
   * `chunk-end` marks the end of a chunk. `truncated` (the root is never closed) and `oversized` are always last.
   */
  kind: 'entry' | 'unclosed' | 'unopened' | 'stray' | 'chunk-end' | 'truncated' | 'oversized';
  xml: string;
}

/** Splits the text after the root's start tag into unparsed entries, so that they can be parsed in small batches. */
export function* splitXmlEntries(chunks: Iterable<string>, root: XmlRoot, format: XmlFormat): Generator<XmlFragment> {
  const entryNamePattern = String.raw`(?:[\w.-]{1,40}:)?${ENTRY_ELEMENT_NAMES[format]}`;
  const tagPattern = String.raw`<(?!/loc>)(/?)(${entryNamePattern}|${root.name}|loc)(?:\s[^<>]*|/)?>`;
  let text = '';
  let isRootClosed = root.isSelfClosing;
  for (const chunk of chunks) {
    text += chunk;
    let openEntry: { name: string; start: number } | null = null;
    const tags = scanTags(text, tagPattern, 0);
    let next = tags.next();
    for (; !next.done; next = tags.next()) {
      const { 0: tagText, 1: slash, 2: name = '', index } = next.value;
      isRootClosed = false;
      if (name === 'loc') {
        if (!openEntry && !slash) yield { kind: 'stray', xml: text.slice(index, index + 200) };
      } else if (openEntry && name === openEntry.name && slash) {
        yield { kind: 'entry', xml: text.slice(openEntry.start, index + tagText.length) };
        openEntry = null;
      } else if (!openEntry || name === openEntry.name || name === root.name) {
        if (openEntry) yield { kind: 'unclosed', xml: text.slice(openEntry.start, index) };
        openEntry = null;
        if (name === root.name) isRootClosed = slash === '/';
        else if (tagText.endsWith('/>')) yield { kind: 'entry', xml: tagText };
        else if (slash) yield { kind: 'unopened', xml: text.slice(Math.max(index - 100, 0), index + tagText.length) };
        else openEntry = { name, start: index };
      }
    }
    text = text.slice(openEntry?.start ?? next.value);
    if (text.length > MAX_ENTRY_LENGTH) return yield { kind: 'oversized', xml: text };
    yield { kind: 'chunk-end', xml: '' };
  }
  if (!isRootClosed) yield { kind: 'truncated', xml: '' };
}
