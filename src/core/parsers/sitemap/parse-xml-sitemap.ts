import { SaxesParser } from 'saxes';
import { REPLACEMENT_CHARACTER, type SitemapContentsBuilder } from './contents-builder.ts';
import type { XmlErrorDetails } from './sitemap-contents.ts';
import {
  type EntryField,
  reportOversizedEntry,
  reportMisplacedLocElement,
  reportUnexpectedEnd,
  toSitemapEntry,
} from './xml-entries.ts';
import { ENTRY_ELEMENT_NAMES, MAX_ENTRY_LENGTH, type XmlFormat } from './xml-scanner.ts';

/** A fatal error as defined by XML 1.0 or Namespaces in XML. */
export class XmlSyntaxError extends Error {
  readonly details: XmlErrorDetails;
  excerpt = '';

  constructor(details: XmlErrorDetails) {
    super('The XML is not well-formed.');
    this.details = details;
  }
}

/**
 * The maximum element depth, equal to libxml2's default. Resolving a namespace prefix takes time proportional to the
 * depth.
 */
const MAX_DEPTH = 256;

const BARE_AMPERSAND = /&(?![^\s&<;"']+;)/g;
const INCOMPLETE_REFERENCE = /&[^\s&<;"']{0,100}$/;

/**
 * Rewrites each bare `&` as `&;`, which saxes rejects immediately. Otherwise saxes would consume input up to the next
 * semicolon.
 */
function* markAmpersands(chunks: Iterable<string>): Generator<string> {
  let remainder = '';
  for (const chunk of chunks) {
    const text = remainder + chunk;
    remainder = INCOMPLETE_REFERENCE.exec(text.slice(-101))?.[0] ?? '';
    yield text.slice(0, text.length - remainder.length).replace(BARE_AMPERSAND, '&;');
  }
  if (remainder) yield remainder.replace('&', '&;');
}

const unmarkAmpersands = (text: string): string => text.replaceAll('&;', '&');

function createParser(): SaxesParser<{ xmlns: true }> {
  const parser = new SaxesParser({ xmlns: true, position: false, defaultXMLVersion: '1.0', forceXMLVersion: true });
  parser.on('error', ({ message }) => {
    const parserMessage = message.slice(0, 100).toWellFormed();
    throw new XmlSyntaxError({ line: parser.line, column: parser.column, parserMessage });
  });
  // References to declared entities are well-formed. They are never expanded, to prevent memory exhaustion.
  parser.on('doctype', (doctype) => {
    for (const [, name] of doctype.matchAll(/<!ENTITY\s+([^\s%]+)/g)) parser.ENTITIES[name!] ??= REPLACEMENT_CHARACTER;
  });
  return parser;
}

/**
 * Parses the entries of a well-formed document, and yields after each chunk. Throws `XmlSyntaxError` at the first fatal
 * error. If `isTruncated` is true, the truncation has already been reported.
 */
export function* parseXmlSitemap(
  chunks: Iterable<string>,
  format: XmlFormat,
  isTruncated: boolean,
  builder: SitemapContentsBuilder,
): Generator<void> {
  const parser = createParser();
  let depth = 0;
  /** The depth of the open entry, or 0 between entries. */
  let entryDepth = 0;
  let fields: EntryField[] = [];
  /** The parser's position after the last tag that was not inside an entry. */
  let boundaryPosition = 0;
  let isOverLimit = false;

  parser.on('opentag', ({ name, local, attributes }) => {
    if (++depth > MAX_DEPTH) parser.fail(`elements are nested more than ${MAX_DEPTH} deep`);
    if (entryDepth === 0) {
      boundaryPosition = parser.position;
      if (local === ENTRY_ELEMENT_NAMES[format]) entryDepth = depth;
      else if (name === 'loc') reportMisplacedLocElement(builder, `line ${parser.line}`);
    } else if (depth === entryDepth + 1) {
      const { rel, href, hreflang } = attributes;
      fields.push({ name, text: '', rel: rel?.value, href: href?.value, hreflang: hreflang?.value });
    } else if (name === 'loc' && fields.at(-1)!.name === ENTRY_ELEMENT_NAMES[format]) {
      reportMisplacedLocElement(builder, `line ${parser.line}`);
    }
  });
  const appendText = (text: string): void => {
    if (entryDepth > 0 && depth === entryDepth + 1) fields.at(-1)!.text += text;
  };
  parser.on('text', appendText);
  parser.on('cdata', (text) => appendText(unmarkAmpersands(text)));
  parser.on('closetag', ({ name }) => {
    if (depth-- !== entryDepth) return;
    isOverLimit ||= !builder.countEntry();
    if (!isOverLimit) builder.addEntry(toSitemapEntry(name, fields, format));
    boundaryPosition = parser.position;
    entryDepth = 0;
    fields = [];
  });

  let text = '';
  let textOffset = 0;
  try {
    for (const chunk of markAmpersands(chunks)) {
      textOffset += text.length;
      text = chunk;
      parser.write(text);
      if (isOverLimit) return;
      if (textOffset + text.length - boundaryPosition > MAX_ENTRY_LENGTH) return reportOversizedEntry(builder);
      yield;
    }
    if (isTruncated) return;
    if (depth > 0) reportUnexpectedEnd(builder);
    else parser.close();
  } catch (error) {
    if (error instanceof XmlSyntaxError) {
      const index = Math.min(parser.position - textOffset, text.length);
      error.excerpt = unmarkAmpersands(text.slice(Math.max(index - 80, 0), index + 20)).trim();
    }
    throw error;
  }
}
