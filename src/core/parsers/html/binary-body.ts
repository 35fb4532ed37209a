import { isGzip } from '../sitemap/inflate.ts';

const SAMPLE_BYTES = 1024;
/** The maximum ratio of binary bytes in text. The ratio is about 1/10 in compressed data and 1/2 in UTF-16. */
const MAX_BINARY_BYTE_RATIO = 1 / 25;

/**
 * Returns true if `byte` is a "binary data byte" (MIME Sniffing): a control character other than whitespace and the
 * ISO-2022-JP escape.
 */
const isBinaryByte = (byte: number): boolean => byte < 0x20 && ![0x09, 0x0a, 0x0c, 0x0d, 0x1b].includes(byte);

/**
 * Returns true if `body` is binary: compressed twice, compressed without a Content-Encoding header, or undeclared
 * UTF-16. Parsed as text, it would appear to be a page without directives.
 */
export function isBinaryBody(body: Uint8Array, charset: string): boolean {
  if (isGzip(body)) return true;
  const sample = body.subarray(0, SAMPLE_BYTES);
  return (
    !charset.startsWith('UTF-16') && sample.filter(isBinaryByte).length > 1 + sample.length * MAX_BINARY_BYTE_RATIO
  );
}
