// In a browser this is the native `TextDecoder`. Node's implementation lacks some characters of the Encoding Standard.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { percentEncodeByte } from '../url/percent-encoding.ts';

/** For each double-byte encoding, a predicate for the lead bytes that the Encoding Standard's encoder emits. */
const LEAD_BYTE_FILTERS: Record<string, (leadByte: number) => boolean> = {
  shift_jis: (leadByte) => leadByte < 0xed || (leadByte > 0xf9 && leadByte < 0xfd),
  big5: (leadByte) => leadByte >= 0xa1,
  'euc-jp': () => true,
  'euc-kr': () => true,
  gbk: () => true,
  gb18030: () => true,
};

/** Characters that have two Big5 byte sequences, of which the encoder emits the last. */
const BIG5_LAST_MATCH_CHARACTERS = /[═╞╡╪十卅]/;

/** Private-use characters that the GBK and GB18030 encoders treat as the corresponding `GB18030_2022_CHARACTERS`. */
const GB18030_2005_CHARACTERS =
  '\uE78D\uE78E\uE78F\uE790\uE791\uE792\uE793\uE794\uE795\uE796\uE81E\uE826\uE82B\uE82C\uE832\uE843\uE854\uE864';
const GB18030_2022_CHARACTERS = '︐︒︑︓︔︕︖︗︘︙龴龵龶龷龸龹龺龻';

/** The number of four-byte GB18030 pointers for the Basic Multilingual Plane, and the pointer of U+10000. */
const GB18030_BMP_POINTER_COUNT = 39_420;
const GB18030_SUPPLEMENTARY_POINTER = 189_000;

const getGb18030Bytes = (pointer: number): number[] => [
  0x81 + Math.floor(pointer / 12_600),
  0x30 + (Math.floor(pointer / 1260) % 10),
  0x81 + (Math.floor(pointer / 10) % 126),
  0x30 + (pointer % 10),
];

/** Yields the candidate byte sequences of the non-ASCII characters of `encoding`, in the encoder's order. */
function* generateByteSequences(encoding: string): Generator<number[]> {
  for (let leadByte = 0x80; leadByte <= 0xff; leadByte++) {
    // GB18030 decodes 0x80 as the euro sign, but encodes that character in two bytes.
    if (encoding !== 'gb18030') yield [leadByte];
    if (leadByte > 0x80 && LEAD_BYTE_FILTERS[encoding]?.(leadByte))
      for (let trailByte = 0x40; trailByte < 0xff; trailByte++) yield [leadByte, trailByte];
  }
  if (encoding === 'gb18030')
    for (let pointer = 0; pointer < GB18030_BMP_POINTER_COUNT; pointer++) yield getGb18030Bytes(pointer);
}

/**
 * Builds the map from character to bytes by inverting the decoder of `encoding`. Platforms have no legacy encoders, and
 * bundled tables would add 80 kB gzipped to each script.
 */
function buildEncodingTable(encoding: string): Map<string, number[]> {
  const table = new Map<string, number[]>();
  const decoder = new TextDecoder(encoding);
  for (const bytes of generateByteSequences(encoding)) {
    const character = decoder.decode(Uint8Array.from(bytes));
    // Every generated four-byte sequence is valid, including the one for U+FFFD.
    if (character.includes('\uFFFD') && bytes.length < 4) continue;
    if (!table.has(character) || (encoding === 'big5' && BIG5_LAST_MATCH_CHARACTERS.test(character)))
      table.set(character, bytes);
  }
  // The Japanese encoders map three characters to the bytes of visually similar characters.
  if (encoding === 'shift_jis' || encoding === 'euc-jp')
    table.set('¥', [0x5c]).set('‾', [0x7e]).set('−', table.get('－')!);
  if (encoding === 'gbk' || encoding === 'gb18030')
    for (const [index, character] of GB18030_2005_CHARACTERS.split('').entries())
      table.set(character, table.get(GB18030_2022_CHARACTERS[index]!)!);
  return table;
}

const encodingTableCache = new Map<string, Map<string, number[]>>();

/**
 * Returns the bytes of `character` in `encoding`, or undefined if it is unmappable. `encoding` is the lowercase name of
 * a legacy encoding other than ISO-2022-JP, whose encoder is stateful.
 */
export function encodeLegacyCharacter(character: string, encoding: string): number[] | undefined {
  const codePoint = character.codePointAt(0)!;
  if (codePoint < 0x80) return [codePoint];
  if (encoding === 'gb18030' && codePoint > 0xffff)
    return getGb18030Bytes(GB18030_SUPPLEMENTARY_POINTER + codePoint - 0x1_0000);
  return encodingTableCache.getOrInsertComputed(encoding, buildEncodingTable).get(character);
}

/** Returns the percent-encoded character reference that replaces an unmappable `character` in a URL. */
export const percentEncodeUnmappable = (character: string): string => `%26%23${character.codePointAt(0)}%3B`;

/** Serializes `bytes` with the URL Standard's "special-query percent-encode set". */
const percentEncodeQueryBytes = (bytes: number[]): string =>
  String.fromCharCode(...bytes).replace(/[^!-~]|["#'<>]/g, (character) => percentEncodeByte(character.charCodeAt(0)));

/** The percent-encoded escape sequences that select each character set of ISO-2022-JP. */
const ISO_2022_JP_ESCAPES = { ascii: '%1B(B', roman: '%1B(J', jis0208: '%1B$B' };

/** Converts half-width katakana, which ISO-2022-JP lacks, to full-width. NFKC alone yields combining sound marks. */
const convertToFullWidthKatakana = (text: string): string =>
  text.replace(/[\uFF61-\uFF9F]/g, (character) => ({ ﾞ: '゛', ﾟ: '゜' })[character] ?? character.normalize('NFKC'));

/** Percent-encodes `text` in ISO-2022-JP, whose bytes are those of EUC-JP without the high bit. */
function percentEncodeIso2022Jp(text: string): string {
  let encoded = '';
  let activeEscape = ISO_2022_JP_ESCAPES.ascii;
  function selectCharacterSet(name: keyof typeof ISO_2022_JP_ESCAPES): void {
    if (activeEscape !== ISO_2022_JP_ESCAPES[name]) encoded += activeEscape = ISO_2022_JP_ESCAPES[name];
  }
  for (const character of convertToFullWidthKatakana(text)) {
    const bytes = encodeLegacyCharacter(character, 'euc-jp')?.map((byte) => byte & 0x7f);
    if (bytes) selectCharacterSet(bytes.length === 1 ? 'roman' : 'jis0208');
    else if (activeEscape === ISO_2022_JP_ESCAPES.jis0208) selectCharacterSet('ascii');
    encoded += bytes ? percentEncodeQueryBytes(bytes) : percentEncodeUnmappable(character);
  }
  selectCharacterSet('ascii');
  return encoded;
}

/**
 * Percent-encodes `nonAsciiText` for a URL's query in the legacy encoding named `charset` (URL Standard,
 * "percent-encode after encoding").
 */
export function percentEncodeLegacyQuery(nonAsciiText: string, charset: string): string {
  const encoding = charset.toLowerCase();
  const text = nonAsciiText.toWellFormed();
  if (encoding === 'iso-2022-jp') return percentEncodeIso2022Jp(text);
  return text.replace(/./gsu, (character) => {
    const bytes = encodeLegacyCharacter(character, encoding);
    return bytes ? percentEncodeQueryBytes(bytes) : percentEncodeUnmappable(character);
  });
}
