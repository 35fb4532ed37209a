/**
 * The maximum length of a cached tag name. Five six-bit characters fit in a small integer, and cover nearly all tags.
 */
const MAX_PACKED_LENGTH = 5;
const MAX_CACHE_SIZE = 1000;
const tagNameCache = new Map<number, string>();

/** Interns `name` by using it as a property key, so that V8 compares it by pointer and hashes it once. */
const internString = (name: string): string => Object.keys({ [name]: true })[0]!;

/** Lower-cases only the ASCII letters of `name`. `toLowerCase` would also convert the Kelvin sign to `k`. */
const toAsciiLowerCase = (name: string): string => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/**
 * Returns the lower-case tag name between `start` and `end`. A short name is read from the cache without allocating a
 * string.
 */
export function readTagName(html: string, start: number, end: number): string {
  if (end - start > MAX_PACKED_LENGTH) return toAsciiLowerCase(html.slice(start, end));
  let packedKey = 0;
  for (let index = start; index < end; index++) {
    const charCode = html.charCodeAt(index);
    if (charCode >= 0x61 && charCode <= 0x7a) packedKey = packedKey * 64 + charCode - 0x60;
    else if (charCode >= 0x30 && charCode <= 0x39) packedKey = packedKey * 64 + charCode;
    else return toAsciiLowerCase(html.slice(start, end));
  }
  let name = tagNameCache.get(packedKey);
  if (name === undefined) {
    name = internString(html.slice(start, end));
    if (tagNameCache.size < MAX_CACHE_SIZE) tagNameCache.set(packedKey, name);
  }
  return name;
}
