import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { SitemapContentsBuilder } from './contents-builder.ts';
import { inflateGzip, isGzip } from './inflate.ts';
import { isUrlList, parseTextSitemap } from './parse-text-sitemap.ts';
import { parseXmlSitemap, XmlSyntaxError } from './parse-xml-sitemap.ts';
import { recoverXmlEntries } from './recover-xml.ts';
import { SITEMAP_NAMESPACE, type SitemapContents } from './sitemap-contents.ts';
import { SITEMAP_LIMITS } from './sitemap-limits.ts';
import { findXmlRoot, type XmlRoot } from './xml-scanner.ts';

/** The number of bytes decoded and parsed at a time, so that the file's entire text is never in memory. */
const CHUNK_BYTES = 65_536;

interface SitemapSource {
  bytes: Uint8Array;
  encoding: string;
  /** True if the file is truncated. The truncation has already been reported. */
  isTruncated: boolean;
}

export interface ParseSitemapOptions {
  /** True if the bytes are only a prefix of the file. */
  isTruncated?: boolean;
  /** Awaited between batches of entries, so that parsing does not block the event loop. */
  yieldToEventLoop?: () => Promise<void>;
}

/**
 * Parses a sitemap, sitemap index, feed or URL list, plain or gzipped. Errors in the file are returned in `problems`
 * rather than thrown.
 */
export async function parseSitemap(
  bytes: Uint8Array<ArrayBuffer>,
  { isTruncated = false, yieldToEventLoop }: ParseSitemapOptions = {},
): Promise<SitemapContents> {
  const builder = new SitemapContentsBuilder();
  const file = isGzip(bytes) ? await inflateGzip(bytes, SITEMAP_LIMITS.maxBytes) : { bytes, isCorrupt: false };
  const isTooLarge = file.bytes.length + Number(isTruncated) > SITEMAP_LIMITS.maxBytes;
  if (isTooLarge) builder.reportDataLoss('too-large', 'file-too-large');
  else if (isTruncated) builder.reportDataLoss('malformed', 'truncated-response');
  else if (file.isCorrupt) builder.reportDataLoss('malformed', 'corrupt-gzip');

  const source = {
    bytes: file.bytes.subarray(0, SITEMAP_LIMITS.maxBytes),
    encoding: detectEncoding(file.bytes, builder),
    isTruncated: isTooLarge || isTruncated || file.isCorrupt,
  };
  for (const _ of parseInBatches(source, builder)) await yieldToEventLoop?.();
  return builder.buildContents();
}

/**
 * Returns the encoding of `bytes`. The byte order mark takes precedence over the XML declaration (XML 1.0, section
 * 4.3.3).
 */
function detectEncoding(bytes: Uint8Array, builder: SitemapContentsBuilder): string {
  const prefix = String.fromCharCode(...bytes.subarray(0, 200));
  const label = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(prefix)?.[1];
  const declaredEncoding = normalizeEncoding(label ?? 'utf-8');
  // A declaration that is readable as ASCII cannot be in UTF-16, regardless of its label.
  const isUsable = declaredEncoding !== null && !/^(?:utf-16|replacement|x-user)/.test(declaredEncoding);
  const bomEncoding = getBOMEncoding(bytes);
  const encoding = bomEncoding ?? (isUsable ? declaredEncoding : 'utf-8');
  if ((bomEncoding ?? declaredEncoding) !== 'utf-8') {
    builder.reportProblem('malformed', 'wrong-encoding', bomEncoding ?? label);
  }
  return encoding;
}

/**
 * Yields the decoded text in chunks. If `fatal` is true, invalid bytes throw `XmlSyntaxError`; otherwise they are
 * decoded as U+FFFD.
 */
function* decodeChunks(
  { bytes, encoding, isTruncated }: SitemapSource,
  { fatal }: { fatal: boolean },
): Generator<string, void> {
  const decoder = new TextDecoder(encoding, { fatal });
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    try {
      yield decoder.decode(bytes.subarray(offset, offset + CHUNK_BYTES), {
        stream: isTruncated || offset + CHUNK_BYTES < bytes.length,
      });
    } catch {
      throw new XmlSyntaxError({ encoding });
    }
  }
}

function* prependChunk(firstChunk: string, remainingChunks: Iterable<string>): Generator<string> {
  yield firstChunk;
  yield* remainingChunks;
}

/** Reports constructs that are valid in XML but not in a sitemap. `prolog` is the text before the root element. */
function validateRoot(prolog: string, { format, namespace }: XmlRoot, builder: SitemapContentsBuilder): void {
  if (prolog.includes('<!ENTITY')) builder.reportProblem('malformed', 'doctype-entities');
  if ((format === 'urlset' || format === 'index') && namespace !== SITEMAP_NAMESPACE) {
    builder.reportProblem('malformed', namespace ? 'wrong-namespace' : 'missing-namespace', namespace ?? undefined);
  }
}

function* parseInBatches(source: SitemapSource, builder: SitemapContentsBuilder): Generator<void> {
  const { isTruncated } = source;
  const chunks = decodeChunks(source, { fatal: false });
  let text = chunks.next().value ?? '';
  while (text.trim() === '') {
    const { value } = chunks.next();
    if (value === undefined) return builder.reportProblem('empty', 'empty-file');
    text = text.slice(0, 1) + value;
  }
  const startIndex = text.search(/\S/);
  const head = text.slice(startIndex, startIndex + 4096);
  let root = head.startsWith('<') ? findXmlRoot(text, startIndex) : null;
  const isHtml = /^<!doctype\s+html/i.test(head) || /^(?:html|head|body)$/i.test(root?.name ?? '');
  // Search for a later root element, because server warnings may precede the XML, or its declaration or a comment may
  // be unclosed.
  for (const marker of [/<\?xml\s/, /<(?:urlset|sitemapindex|rss|feed)[\s>]/]) {
    const fallbackIndex = root?.format || isHtml ? -1 : text.search(marker);
    const fallbackRoot = fallbackIndex > startIndex ? findXmlRoot(text, fallbackIndex) : null;
    if (fallbackRoot?.format) root = fallbackRoot;
  }

  if (root?.format) {
    builder.format = root.format;
    validateRoot(text.slice(0, root.start), root, builder);
    const rollBack = builder.createCheckpoint();
    try {
      yield* parseXmlSitemap(decodeChunks(source, { fatal: true }), root.format, isTruncated, builder);
    } catch (error) {
      if (!(error instanceof XmlSyntaxError)) throw error;
      rollBack();
      builder.reportProblem('malformed', 'not-well-formed', error.excerpt, error.details);
      yield* recoverXmlEntries(prependChunk(text.slice(root.end), chunks), root, root.format, isTruncated, builder);
    }
  } else if (isHtml) {
    builder.reportProblem('not-a-sitemap', 'html-page');
  } else if (root) {
    builder.reportProblem('not-a-sitemap', 'unknown-root', `<${root.name}>`);
  } else if (head.includes('\0')) {
    builder.reportProblem('not-a-sitemap', 'binary');
  } else if (isUrlList(head)) {
    builder.format = 'text';
    yield* parseTextSitemap(prependChunk(text, chunks), isTruncated, builder);
  } else {
    builder.reportProblem('not-a-sitemap', 'unknown-format', head);
  }
}
