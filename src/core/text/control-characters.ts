/** Matches bidirectional control characters, and control characters other than tab and line feed. */
const CONTROL_CHARACTERS = /[[\p{Cc}\p{Bidi_Control}]--[\t\n]]/gv;

/**
 * Like `CONTROL_CHARACTERS`, but permits carriage return and the three directional marks. Right-to-left text needs
 * those marks, and their effect is no wider than that of a letter.
 */
const DISPLAY_UNSAFE_CHARACTERS = /[[\p{Cc}\p{Bidi_Control}]--[\t\n\r\u061c\u200e\u200f]]/gv;

const toUnicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * Escapes the characters in untrusted `text` that could control a terminal or reorder a line. The escapes use JSON
 * syntax, so JSON input keeps its value.
 */
export const escapeControlCharacters = (text: string): string => text.replace(CONTROL_CHARACTERS, toUnicodeEscape);

/**
 * Escapes `text` for display in the UI, where a bidirectional override would reverse the rest of the enclosing
 * sentence.
 */
export const escapeForDisplay = (text: string): string => text.replace(DISPLAY_UNSAFE_CHARACTERS, toUnicodeEscape);
