/** Matches the characters that stay encoded: all but visible letters, marks and digits. */
const UNSAFE_CHARACTERS = /[[^\p{L}\p{M}\p{N}]\p{Default_Ignorable_Code_Point}]/gv;

/**
 * Matches a URL or path in a message, but not one that is quoted or is the value of a robots.txt rule. Those must be
 * displayed as they are written.
 */
const URL_IN_TEXT_PATTERN = /(?<=^|[\s(])(?<!allow:?[ \t]{1,8})(?:https?:)?\/\S*/gi;

/**
 * Decodes percent-encoded letters of any script in `url`. Spaces, control characters and bidirectional marks stay
 * encoded to prevent URL spoofing, and so does decomposed text, which would look like its composed form.
 */
export const decodeUrlForDisplay = (url: string): string =>
  url.replace(/(?:%[89a-f][\da-f])+/gi, (encoded) => {
    const bytes = Uint8Array.fromHex(encoded.replaceAll('%', ''));
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
    const isAmbiguous = /^\p{M}|\uFFFD/u.test(text) || text !== text.normalize();
    return isAmbiguous ? encoded : text.replace(UNSAFE_CHARACTERS, encodeURIComponent);
  });

/** Applies `decodeUrlForDisplay` to the URLs and paths in `text`. */
export const decodeUrlsInText = (text: string): string => text.replace(URL_IN_TEXT_PATTERN, decodeUrlForDisplay);
