import { closestMatch } from 'leven';
import { decodeByteString } from '../../parsers/robots/byte-string.ts';
import { CLEAN_PARAM_MAX_LENGTH } from '../../parsers/robots/clean-param.ts';
import { isStandardLine, LINE_MAX_BYTES, type RobotsLine } from '../../parsers/robots/parse-robots.ts';
import { normalizeUrl } from '../../url/http-url.ts';
import { createDiagnostic, type Diagnostic, isRuleLine, quoteByteString } from './diagnostic.ts';

const YANDEX_MAX_RULE_LENGTH = 1024;

const STANDARD_KEYS = ['User-agent', 'Allow', 'Disallow', 'Sitemap'];
const LOWER_CASE_KEYS = STANDARD_KEYS.map((key) => key.toLowerCase());
const getStandardKeyName = (key: string): string => STANDARD_KEYS[LOWER_CASE_KEYS.indexOf(key)]!;

/** Non-standard keys that some search engines support and the others ignore. */
const EXTENSION_KEYS = new Set(['clean-param', 'content-signal', 'content-usage', 'license']);
const PAGE_DIRECTIVES = new Set(['noindex', 'nofollow', 'noarchive', 'nosnippet']);

/**
 * Matches no-break and zero-width spaces, direction marks, byte order marks, curly quotes, dashes and the full-width
 * colon.
 */
const TYPOGRAPHIC_CHARACTER_PATTERN = /[\u00a0\u00ad\u200b-\u2015\u2018-\u201f\u202a-\u202f\u2060\u3000\ufeff\uff1a]/;

function diagnoseCharacters(line: RobotsLine): Diagnostic | null {
  // Convert a standalone 0xA0, which is the no-break space in legacy encodings, to UTF-8.
  const content = line.raw.split('#', 1)[0]!.replace(/(?<![\x80-\xff])\xa0/g, '\xc2\xa0');
  if (!/[\x80-\xff]/.test(content)) return null;
  // The leading space prevents the decoder from removing a byte order mark.
  const [key = '', ...valueParts] = decodeByteString(` ${content}`).split(':');
  const value = valueParts.join(':').replace(/^[ \t]+/, '');
  let endIndex = value.length;
  while (value[endIndex - 1] === ' ' || value[endIndex - 1] === '\t') endIndex--;
  // Check only the key and the ends of the value, because inside a path these characters may be part of a valid URL.
  const typographicCharacter = TYPOGRAPHIC_CHARACTER_PATTERN.exec(
    key + value.charAt(0) + value.charAt(endIndex - 1).replace(/[\u2010-\u201f]/, ''),
  )?.[0];
  if (typographicCharacter && /^\s*(?:user.?agent|(?:dis)?allow|sitemap)/i.test(key.replace(/[^ -~]/g, ''))) {
    const codePointLabel = `U+${typographicCharacter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
    const message = `An invisible or typographic character (${codePointLabel}) keeps engines from reading the line as it looks.`;
    return createDiagnostic(
      'odd-character',
      line.lineNumber,
      'error',
      message,
      'Retype the line in a plain text editor.',
    );
  }
  if (!isRuleLine(line) || !value.includes('\ufffd')) return null;
  const message = 'The path is not UTF-8, so it matches only URLs escaped in the same legacy encoding.';
  return createDiagnostic(
    'encoding',
    line.lineNumber,
    'warning',
    message,
    'Save as UTF-8, or percent-encode the path.',
  );
}

/** Returns the diagnostic for a line that is recognized as a known field only by Google's lenient parsing. */
function diagnoseMisspelledKey({ lineNumber, key, field, hasColon, value }: RobotsLine): Diagnostic {
  const standardKey = getStandardKeyName(field);
  const fix = `Write “${standardKey}:”.`;
  if (!hasColon) {
    const message = 'The colon is missing. Google and Bing read the line anyway; most other engines skip it.';
    return createDiagnostic('missing-colon', lineNumber, 'warning', message, fix);
  }
  if (key.startsWith(`${field} `)) {
    const message = `No colon follows ${standardKey}. Google takes ${quoteByteString(value)} for the value; most other engines skip the line.`;
    return createDiagnostic('missing-colon', lineNumber, 'error', message, fix);
  }
  const message = `Google reads ${quoteByteString(key)} as ${standardKey}, and Bing may; most other engines skip the line.`;
  return key.startsWith(field)
    ? createDiagnostic(
        'key-prefix',
        lineNumber,
        'warning',
        message,
        `Write “${standardKey}:” if you mean that, or remove the line.`,
      )
    : createDiagnostic('typo', lineNumber, 'warning', message, fix);
}

function diagnoseUnknownKey({ lineNumber, key, value, raw, hasColon }: RobotsLine): Diagnostic | null {
  if (key === 'clean-param' && value.length > CLEAN_PARAM_MAX_LENGTH) {
    const message = `Yandex ignores a Clean-param of over ${CLEAN_PARAM_MAX_LENGTH} characters.`;
    return createDiagnostic('line-too-long', lineNumber, 'warning', message, 'Split it over several lines.');
  }
  if (EXTENSION_KEYS.has(key)) return null;
  if (key === 'crawl-delay') {
    const message = 'Google and Yandex ignore Crawl-delay; Bing keeps it.';
    return createDiagnostic('unsupported', lineNumber, 'info', message, 'To slow any crawler down, return 429 or 503.');
  }
  if (PAGE_DIRECTIVES.has(key)) {
    const fix = 'Use a robots meta tag or an X-Robots-Tag header.';
    return createDiagnostic('unsupported', lineNumber, 'warning', `Engines ignore ${key} in robots.txt.`, fix);
  }
  if (key === 'host') {
    return createDiagnostic(
      'unsupported',
      lineNumber,
      'info',
      'No engine reads Host any more.',
      'Redirect to the main host.',
    );
  }
  const suggestedKey = key.length > 3 && closestMatch(key, LOWER_CASE_KEYS, { maxDistance: 2 });
  if (suggestedKey && (hasColon || /^[/*]/.test(value))) {
    const message = `Every engine skips ${quoteByteString(key)}.`;
    return createDiagnostic('typo', lineNumber, 'error', message, `Write “${getStandardKeyName(suggestedKey)}:”.`);
  }
  const fix = 'Remove it, or start it with # to make it a comment.';
  const text = raw.trimStart();
  if (!hasColon && /^(?:user.?agent|(?:dis)?allow)\s+\S/i.test(text)) {
    return createDiagnostic(
      'missing-colon',
      lineNumber,
      'error',
      'Without a colon every engine skips this line.',
      'Add one.',
    );
  }
  if (/^\/[\w.*-]/.test(text)) {
    const message = 'A path alone is no rule: engines skip it.';
    return createDiagnostic('unreadable', lineNumber, 'warning', message, 'Put “Disallow:” or “Allow:” before it.');
  }
  return hasColon
    ? createDiagnostic('unsupported', lineNumber, 'info', `The main engines skip ${quoteByteString(key)}.`, fix)
    : createDiagnostic('unreadable', lineNumber, 'info', 'Engines skip this line.', fix);
}

function diagnoseSitemapLine({ lineNumber, value }: RobotsLine): Diagnostic | null {
  if (/^https?:\/\//i.test(value) && normalizeUrl(decodeByteString(value))) return null;
  const message = 'Engines need an absolute URL here, and may skip this line.';
  const fix = 'Write the absolute URL, with https:// and the host.';
  return createDiagnostic('sitemap-url', lineNumber, value === '' ? 'info' : 'warning', message, fix);
}

/** Returns the first syntax diagnostic for `line`, or null if there is none. */
export function diagnoseLineSyntax(line: RobotsLine): Diagnostic | null {
  if (line.kind === 'blank' || line.kind === 'comment') return null;
  if (line.raw.length > LINE_MAX_BYTES && !line.raw.slice(0, LINE_MAX_BYTES).includes('#')) {
    const message = 'Google cuts the line at 16,663 bytes and applies what is left.';
    return createDiagnostic(
      'line-too-long',
      line.lineNumber,
      'warning',
      message,
      'Shorten it, or restore its line breaks.',
    );
  }
  const characterDiagnostic = diagnoseCharacters(line);
  if (characterDiagnostic) return characterDiagnostic;
  if (line.field === 'other') return diagnoseUnknownKey(line);
  if (!isStandardLine(line)) return diagnoseMisspelledKey(line);
  if (isRuleLine(line) && line.value.length > YANDEX_MAX_RULE_LENGTH) {
    const message = `Yandex reports a rule of over ${YANDEX_MAX_RULE_LENGTH} characters as an error.`;
    return createDiagnostic('line-too-long', line.lineNumber, 'info', message, 'Shorten it with a wildcard.');
  }
  return line.field === 'sitemap' ? diagnoseSitemapLine(line) : null;
}
