import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';

/** Converts the string `index` after a tag's `>` to a byte offset. Calls must pass indexes in ascending order. */
export type ByteOffsetMapper = (index: number) => number;

const GREATER_THAN_BYTE = 0x3e;

const encoder = new TextEncoder();
const scratchBuffer = new Uint8Array(16_384);

/** Creates a mapper from indexes in `html` to offsets in its UTF-8 encoding, which begins at `startOffset`. */
export function createUtf8OffsetMapper(html: string, startOffset = 0): ByteOffsetMapper {
  let characterIndex = 0;
  let byteOffset = startOffset;
  return (index) => {
    while (characterIndex < index) {
      const { read, written } = encoder.encodeInto(html.slice(characterIndex, index), scratchBuffer);
      characterIndex += read;
      byteOffset += written;
    }
    return byteOffset;
  };
}

export function createByteOffsetMapper(html: string, bytes: Uint8Array, charset: string): ByteOffsetMapper {
  if (html.length === bytes.length) return (index) => index;
  if (charset.startsWith('UTF-16')) return (index) => bytes.length - 2 * (html.length - index);
  if (charset === 'UTF-8' && !html.includes('\uFFFD'))
    return createUtf8OffsetMapper(html, getBOMEncoding(bytes) ? 3 : 0);
  // The nth `>` in `html` is the nth 0x3E in `bytes`, even if some bytes are invalid. Only ISO-2022-JP also uses 0x3E
  // inside a character, so its offsets are underestimated.
  let characterIndex = 0;
  let byteOffset = 0;
  return (index) => {
    while (characterIndex < index) {
      characterIndex = html.indexOf('>', characterIndex) + 1 || html.length;
      while (byteOffset < bytes.length && bytes[byteOffset++] !== GREATER_THAN_BYTE);
    }
    return byteOffset;
  };
}
