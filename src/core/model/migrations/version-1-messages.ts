// Parses the sentences that version 1 stored into codes and parameters. The strings are part of that format, so they
// must not follow changes to the displayed messages. An unrecognized sentence is preserved.
import type { Challenge } from '../../http/challenge.ts';
import type { RequestFailure, RequestFailureCode } from '../../http/request-failure.ts';
import type { SitemapProblem, SitemapProblemCode } from '../../parsers/sitemap/sitemap-contents.ts';
import type { SitemapError } from '../sitemap-record.ts';

const FAILURE_CODES = new Map<string, RequestFailureCode>([
  ['access to this site is withheld', 'permission-denied'],
  ['the headers are too large', 'headers-too-large'],
  ['the URL is too long', 'browser-url-limit'],
  ['it is binary, such as gzip or UTF-16 that nothing declares', 'binary-body'],
  ['it did not show the response', 'response-hidden'],
  ['it upgrades this host to https, so the http answer cannot be seen', 'https-upgrade'],
  ['it or another extension redirected the request', 'internal-redirect'],
]);

const PROBLEM_CODES = new Map<string, SitemapProblemCode>([
  ['A line must hold one URL, without spaces, quotes or other columns', 'invalid-line'],
  ['A sitemap must be in UTF-8, and this file gives another encoding', 'wrong-encoding'],
  ['The file is binary data or UTF-16 without a byte order mark, not UTF-8 text', 'binary'],
  ['The file is over 50 MB uncompressed, and the rest was not read', 'file-too-large'],
  ['Only the start of the file arrived', 'truncated-response'],
  ['The gzip data is damaged or cut short', 'corrupt-gzip'],
  ['The DOCTYPE defines entities, which are not expanded', 'doctype-entities'],
  ['The file is empty', 'empty-file'],
  ['This is an HTML page, not a sitemap', 'html-page'],
  ['The first element is not that of a sitemap or a feed', 'unknown-root'],
  ['The file is neither XML nor a list of absolute URLs', 'unknown-format'],
  ['A <loc> stands outside the kind of entry that this file holds', 'stray-loc'],
  ['Reading stopped at an entry or comment of over 2 MB', 'entry-too-large'],
  ['The XML ends before its closing tag', 'unclosed-root'],
  ['A URL has bytes that are not UTF-8, or an entity that XML does not define', 'undecodable-url'],
  ['A URL has 2,048 characters or more', 'url-too-long'],
  ['A URL has a space, quote or angle bracket that is not percent-encoded', 'unescaped-url'],
  ['The file lists no URLs', 'no-entries'],
  ['An entry has no URL', 'missing-url'],
  ['An entry is not one absolute http or https URL', 'invalid-url'],
  ['An hreflang alternate is not an absolute http or https URL', 'invalid-alternate'],
  ['An entry has broken tags, and may be lost', 'broken-entry'],
  ['An entry has no start tag', 'missing-start-tag'],
  ['An entry has no end tag', 'missing-end-tag'],
  ['The file has more than 50,000 entries, and the rest were not read', 'too-many-entries'],
  ['A date is not a real one written like Mon, 31 Mar 2025 09:30:00 GMT', 'invalid-feed-date'],
  ['A date is not a real one written like 2025-03-31 or 2025-03-31T09:30:00+01:00', 'invalid-date'],
  ['The namespace should be http://www.sitemaps.org/schemas/sitemap/0.9, but is another', 'wrong-namespace'],
  ['The namespace should be http://www.sitemaps.org/schemas/sitemap/0.9, but is missing', 'missing-namespace'],
  ['The XML is not well-formed', 'not-well-formed'],
]);

const parseCount = (digits: string): number => Number(digits.replaceAll(',', ''));

export function parseChallengeMessage(text: string): Challenge {
  if (text === 'the server kept answering 429 (too many requests)') return { code: 'rate-limit' };
  const [, vendor, marker, element] =
    /^([^()]+) answered in the site’s place \((.+?)(?: in a <(\w+)>)?\)$/s.exec(text) ?? [];
  return vendor && marker
    ? { code: 'firewall', vendor, marker, ...(element && { element }) }
    : { code: 'verbatim', text };
}

export function parseFailureDetail(detail: string): Omit<RequestFailure, 'kind'> {
  const seconds = /^(\d{1,9}(?:\.\d+)?) s$/.exec(detail)?.[1];
  if (seconds) return { detail: '', code: 'deadline', limit: Number(seconds) };
  const maxLength = /^the URL is over (\d[\d,]{0,10}) characters long$/.exec(detail)?.[1];
  if (maxLength) return { detail: '', code: 'url-limit', limit: parseCount(maxLength) };
  const code = FAILURE_CODES.get(detail);
  return code ? { detail: '', code } : { detail };
}

/**
 * `status` and `hasFailure` describe the sitemap record that holds `text`. Two errors stay verbatim: version 1 had a
 * lower redirect limit than `too-many-redirects` states, and did not store the URL that `action-url` needs.
 */
export function parseSitemapErrorMessage(text: string, status: unknown, hasFailure: boolean): SitemapError {
  if (hasFailure) return { code: 'request-failed' };
  if (text === `it answered ${String(status)}`) return { code: 'error-status' };
  if (text === 'the robots.txt that governs it could not be read') return { code: 'robots-unread' };
  if (text === 'robots.txt does not let Crawlsight fetch it') return { code: 'disallowed-for-crawlsight' };
  const [, lineNumber, botName] = /^line (\d{1,9}) of robots\.txt forbids it to (.+)$/.exec(text) ?? [];
  if (botName) return { code: 'disallowed', lineNumber: Number(lineNumber), botName };
  const challenge = parseChallengeMessage(text);
  return challenge.code === 'verbatim' ? challenge : { code: 'challenge', challenge };
}

export function parseSitemapProblemMessage(message: string): Omit<SitemapProblem, 'kind'> {
  const [, cause = '', count = '1', excerpt] =
    /^(.{1,120}?)(?: \((\d[\d,]{0,10}) times\))?(?:: “(.+)”)?\.$/s.exec(message) ?? [];
  const code = PROBLEM_CODES.get(cause);
  return code
    ? { code, count: parseCount(count), ...(excerpt && { excerpt }) }
    : { code: 'verbatim', count: 1, excerpt: message };
}
