/** The maximum number of hashes in a page's prose sketch. */
export const SKETCH_SIZE = 64;
/** The exclusive upper bound of a sketch hash, chosen so that every JavaScript engine stores it as a small integer. */
export const SKETCH_RANGE = 2 ** 30;

/**
 * Returns the distinct shingle hashes of `text` below `hashLimit` in ascending order, and the count of non-whitespace
 * characters.
 */
function collectShingleHashes(text: string, hashLimit: number): { characterCount: number; hashes: Int32Array } {
  const uniqueHashes = new Set<number>();
  let rollingHash = 0;
  let characterCount = 0;
  for (let index = 0; index < text.length; index++) {
    const charCode = text.charCodeAt(index);
    if (charCode <= 32) continue;
    characterCount++;
    // The multiplier is twice an odd number, so a character is shifted out of the hash after 32 steps.
    rollingHash = Math.imul(rollingHash + charCode, 0x5bd1e996);
    if (rollingHash >>> 2 < hashLimit) uniqueHashes.add(rollingHash >>> 2);
  }
  return { characterCount, hashes: new Int32Array(uniqueHashes).sort() };
}

/**
 * Computes Broder's bottom-k sketch of `text`: the smallest hashes of its 32-character shingles, ignoring whitespace.
 * The overlap of two sketches approximates the overlap of the two sets of shingles.
 */
export function computeProseSketch(text: string): { proseLength: number; proseSketch: number[] } {
  // Hashes are uniformly distributed, so the text length predicts a limit that yields enough of them. Only repetitive
  // text needs further passes.
  for (let sampleRatio = (2.5 * SKETCH_SIZE) / text.length; ; sampleRatio *= 8) {
    const { characterCount, hashes } = collectShingleHashes(
      text,
      Math.floor(Math.min(sampleRatio, 1) * (SKETCH_RANGE - 1)),
    );
    if (hashes.length >= SKETCH_SIZE || sampleRatio >= 1) {
      return { proseLength: characterCount, proseSketch: Array.from(hashes.subarray(0, SKETCH_SIZE)) };
    }
  }
}
