import { decodeXML } from 'entities/decode';
import { XMLParser } from 'fast-xml-parser';
import { REPLACEMENT_CHARACTER, type SitemapContentsBuilder, type SitemapEntry } from './contents-builder.ts';
import { reportOversizedEntry, reportMisplacedLocElement, reportUnexpectedEnd, toSitemapEntry } from './xml-entries.ts';
import { hasBalancedTags, splitXmlEntries, type XmlFormat, type XmlRoot } from './xml-scanner.ts';

/**
 * A node in fast-xml-parser's `preserveOrder` format: one key is the tag name or `#text`, and `:@` contains the
 * attributes.
 */
type XmlNode = { [name: string]: XmlNode[] } & { ':@'?: Record<string, string>; '#text'?: string };

const UNDEFINED_ENTITY = /&(?!(?:amp|lt|gt|quot|apos);)\w+;/g;
/**
 * Matches `<changefreq>` and `<priority>`, which crawlers ignore and which make up as much as half of a sitemap's
 * elements.
 */
const IGNORED_HINTS = /<(changefreq|priority)>[\w.]*<\/\1>/g;

const ignoreParserEvent = (): void => {};

function parseXmlNodes(xml: string): XmlNode[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    jPath: false,
    // Entities defined in a DOCTYPE are never expanded, to prevent memory exhaustion.
    entityDecoder: {
      decode: (text) => (text.includes('&') ? decodeXML(text.replace(UNDEFINED_ENTITY, REPLACEMENT_CHARACTER)) : text),
      setExternalEntities: ignoreParserEvent,
      addInputEntities: ignoreParserEvent,
      setXmlVersion: ignoreParserEvent,
      reset: ignoreParserEvent,
    },
  });
  try {
    return parser.parse(xml) as XmlNode[];
  } catch {
    return [];
  }
}

function getNodeName(node: XmlNode): string {
  for (const key in node) if (key !== ':@') return key;
  return '';
}

function convertNode(node: XmlNode, format: XmlFormat): SitemapEntry {
  const tagName = getNodeName(node);
  const elements = tagName === '#text' ? [] : (node[tagName] ?? []).filter((child) => !('#text' in child));
  const fields = elements.map((child) => {
    const name = getNodeName(child);
    const { rel, href, hreflang } = child[':@'] ?? {};
    return { name, text: (child[name] ?? []).map((part) => part['#text'] ?? '').join(''), rel, href, hreflang };
  });
  return toSitemapEntry(tagName, fields, format);
}

/** Parses `batch`, which contains the XML of one entry per item. If that fails, each entry is parsed separately. */
function parseEntryBatch(batch: string[], format: XmlFormat, builder: SitemapContentsBuilder): void {
  const xml = batch.join('').replace(IGNORED_HINTS, '');
  const nodes = hasBalancedTags(xml) ? parseXmlNodes(xml) : [];
  if (nodes.length === batch.length) {
    for (const node of nodes) builder.addEntry(convertNode(node, format));
    return;
  }
  for (const entryXml of batch) {
    const [node] = parseXmlNodes(entryXml);
    const entry = node && convertNode(node, format);
    if (!entry || !hasBalancedTags(entryXml)) {
      builder.reportDataLoss('malformed', 'broken-entry', entryXml);
      if (!entry?.location) continue;
    }
    builder.addEntry(entry);
  }
}

/**
 * Parses the entries of a document that is not well-formed, and reports entries that may be lost. `body` is the text
 * after the root's start tag. Yields after each chunk. If `isTruncated` is true, the truncation has already been
 * reported.
 */
export function* recoverXmlEntries(
  body: Iterable<string>,
  root: XmlRoot,
  format: XmlFormat,
  isTruncated: boolean,
  builder: SitemapContentsBuilder,
): Generator<void> {
  const batch: string[] = [];
  for (const { kind, xml } of splitXmlEntries(body, root, format)) {
    if (kind === 'chunk-end') {
      parseEntryBatch(batch.splice(0), format, builder);
      yield;
    } else if (kind === 'oversized') {
      reportOversizedEntry(builder, xml);
    } else if (kind === 'stray') {
      reportMisplacedLocElement(builder, xml);
    } else if (kind === 'unopened') {
      builder.reportDataLoss('malformed', 'missing-start-tag', xml);
    } else if (kind === 'truncated') {
      if (!isTruncated) reportUnexpectedEnd(builder);
    } else {
      if (kind === 'unclosed') builder.reportDataLoss('malformed', 'missing-end-tag', xml);
      if (!builder.countEntry()) break;
      batch.push(kind === 'entry' ? xml : `${xml}</${/[^\s<>]+/.exec(xml)?.[0]}>`);
    }
  }
  parseEntryBatch(batch, format, builder);
}
