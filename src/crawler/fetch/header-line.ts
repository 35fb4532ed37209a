import type { HeaderLines } from '../../core/http/headers.ts';
import { percentEncodeByte } from '../../core/url/percent-encoding.ts';

const NON_ASCII_BYTES = /[\x80-\xff]/g;
const utf8Decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Decodes a header line as a browser does. `byteString` has one character per received byte. */
export function decodeHeaderLine(rawName: string, byteString: string): HeaderLines[number] {
  const name = rawName.toLowerCase();
  if (byteString.search(NON_ASCII_BYTES) < 0) return [name, byteString];
  try {
    return [name, utf8Decoder.decode(Uint8Array.from(byteString, (byte) => byte.charCodeAt(0)))];
  } catch {
    // A browser follows a non-UTF-8 Location byte for byte. Decoding it as Latin-1 would produce a different URL.
    return [
      name,
      name === 'location'
        ? byteString.replace(NON_ASCII_BYTES, (char) => percentEncodeByte(char.charCodeAt(0)))
        : byteString,
    ];
  }
}
