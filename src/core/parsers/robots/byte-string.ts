/**
 * A string with one character per byte. Search engines match robots.txt as bytes regardless of its encoding, and this
 * representation is JSON-serializable.
 */
export type ByteString = string;

const MAX_ARGUMENT_COUNT = 8192;

export function toByteString(bytes: Uint8Array): ByteString {
  let result = '';
  for (let offset = 0; offset < bytes.length; offset += MAX_ARGUMENT_COUNT) {
    result += Reflect.apply(String.fromCharCode, null, bytes.subarray(offset, offset + MAX_ARGUMENT_COUNT));
  }
  return result;
}

export const encodeByteString = (text: string): ByteString => toByteString(new TextEncoder().encode(text));

export function decodeByteString(bytes: ByteString): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  return new TextDecoder().decode(Uint8Array.from(bytes, (char) => char.charCodeAt(0)));
}
