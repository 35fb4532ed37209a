import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import sniffEncoding from 'html-encoding-sniffer';
import { getCharsetLabel, getMediaType, XHTML_MEDIA_TYPE } from '../../http/content-type.ts';
import { createByteOffsetMapper, createUtf8OffsetMapper } from './byte-offsets.ts';
import { HtmlDocumentParser } from './html-document-parser.ts';
import type { HtmlDocument } from './html-record.ts';

/**
 * The number of bytes scanned for `<meta charset>`. Browsers also honour one after the 1,024 bytes that the standard
 * prescans.
 */
const PRESCAN_BYTES = 32_768;

export const decodeHtmlBytes = (bytes: Uint8Array, charset: string): string => legacyHookDecode(bytes, charset);

/** Parses the response body `bytes` as HTML. The encoding defaults to UTF-8, which nearly all pages use. */
export function parseHtmlBytes(bytes: Uint8Array, url: string, contentType: string | null): HtmlDocument {
  const isXml = getMediaType(contentType) === XHTML_MEDIA_TYPE;
  const charset = sniffEncoding(bytes, {
    xml: isXml,
    transportLayerEncodingLabel: getCharsetLabel(contentType),
    defaultEncoding: 'UTF-8',
    maxPrescanBytes: isXml ? undefined : PRESCAN_BYTES,
  });
  const html = decodeHtmlBytes(bytes, charset);
  return new HtmlDocumentParser({
    html,
    url,
    charset,
    isXml,
    getByteOffset: createByteOffsetMapper(html, bytes, charset),
  }).parseDocument();
}

/** Parses already decoded markup, such as a serialized DOM. Byte offsets refer to the UTF-8 encoding of `html`. */
export function parseHtmlText(html: string, url: string, charset: string): HtmlDocument {
  return new HtmlDocumentParser({
    html,
    url,
    charset,
    isXml: false,
    isSerializedDom: true,
    getByteOffset: createUtf8OffsetMapper(html),
  }).parseDocument();
}
