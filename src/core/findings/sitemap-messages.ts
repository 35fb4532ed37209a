import { describeChallenge } from '../http/challenge.ts';
import { describeFailure } from '../http/request-failure.ts';
import { MAX_REDIRECTS } from '../http/status-codes.ts';
import type { SitemapRecord } from '../model/sitemap-record.ts';
import {
  SITEMAP_NAMESPACE,
  type SitemapProblem,
  type SitemapProblemCode,
  type XmlErrorDetails,
} from '../parsers/sitemap/sitemap-contents.ts';
import { formatCount } from '../text/text-format.ts';
import { findActionUrlCause } from '../url/action-url.ts';

const PROBLEM_CAUSES: Record<Exclude<SitemapProblemCode, 'verbatim'>, string> = {
  'invalid-line': 'A line must hold one URL, without spaces, quotes or other columns',
  'wrong-encoding': 'A sitemap must be in UTF-8, and this file gives another encoding',
  binary: 'The file is binary data or UTF-16 without a byte order mark, not UTF-8 text',
  'file-too-large': 'The file is over 50 MB uncompressed, and the rest was not read',
  'truncated-response': 'Only the start of the file arrived',
  'corrupt-gzip': 'The gzip data is damaged or cut short',
  'doctype-entities': 'The DOCTYPE defines entities, which are not expanded',
  'empty-file': 'The file is empty',
  'html-page': 'This is an HTML page, not a sitemap',
  'unknown-root': 'The first element is not that of a sitemap or a feed',
  'unknown-format': 'The file is neither XML nor a list of absolute URLs',
  'stray-loc': 'A <loc> stands outside the kind of entry that this file holds',
  'entry-too-large': 'Reading stopped at an entry or comment of over 2 MB',
  'unclosed-root': 'The XML ends before its closing tag',
  'undecodable-url': 'A URL has bytes that are not UTF-8, or an entity that XML does not define',
  'url-too-long': 'A URL has 2,048 characters or more',
  'unescaped-url': 'A URL has a space, quote or angle bracket that is not percent-encoded',
  'no-entries': 'The file lists no URLs',
  'missing-url': 'An entry has no URL',
  'invalid-url': 'An entry is not one absolute http or https URL',
  'invalid-alternate': 'An hreflang alternate is not an absolute http or https URL',
  'broken-entry': 'An entry has broken tags, and may be lost',
  'missing-start-tag': 'An entry has no start tag',
  'missing-end-tag': 'An entry has no end tag',
  'too-many-entries': 'The file has more than 50,000 entries, and the rest were not read',
  'invalid-feed-date': 'A date is not a real one written like Mon, 31 Mar 2025 09:30:00 GMT',
  'invalid-date': 'A date is not a real one written like 2025-03-31 or 2025-03-31T09:30:00+01:00',
  'wrong-namespace': `The namespace should be ${SITEMAP_NAMESPACE}, but is another`,
  'missing-namespace': `The namespace should be ${SITEMAP_NAMESPACE}, but is missing`,
  'not-well-formed': 'The XML is not well-formed',
};

function formatSyntaxError(details: XmlErrorDetails): string {
  if ('encoding' in details) return `: it has bytes that are not valid ${details.encoding.toUpperCase()}`;
  const { line, column, parserMessage } = details;
  const cause =
    parserMessage === 'empty entity name.' ? 'an & is not written as &amp;' : parserMessage.replace(/\.$/, '');
  return ` at line ${line}, column ${column} (${cause})`;
}

/** Formats a problem as a sentence. */
export function describeSitemapProblem({ code, count, excerpt, syntaxError }: SitemapProblem): string {
  if (code === 'verbatim') return excerpt ?? '';
  const location = syntaxError ? formatSyntaxError(syntaxError) : '';
  const countSuffix = count > 1 ? ` (${formatCount(count, 'time')})` : '';
  return `${PROBLEM_CAUSES[code]}${location}${countSuffix}${excerpt ? `: “${excerpt}”` : ''}.`;
}

const toClause = (sentence: string): string => sentence.charAt(0).toLowerCase() + sentence.slice(1, -1);

/** Returns the reason that a file was not read completely, as a clause without a full stop. */
export function describeSitemapError({ error, status, failure, contents }: SitemapRecord): string {
  if (!error) return contents!.problems.map((problem) => toClause(describeSitemapProblem(problem))).join('; ');
  switch (error.code) {
    case 'disallowed':
      return `line ${error.lineNumber} of robots.txt forbids it to ${error.botName}`;
    case 'robots-unread':
      return 'the robots.txt that governs it could not be read';
    case 'disallowed-for-crawlsight':
      return 'robots.txt does not let Crawlsight fetch it';
    case 'action-url':
      return `it was not requested, as ${findActionUrlCause(error.url) ?? 'it looks like an action'}`;
    case 'request-failed':
      return failure ? describeFailure(failure) : 'the request failed';
    case 'challenge':
      return describeChallenge(error.challenge);
    case 'error-status':
      return `it returned ${status}`;
    case 'too-many-redirects':
      return `it redirects more than ${MAX_REDIRECTS} times`;
    case 'verbatim':
      return error.text;
  }
}

export const describeUnreadSitemap = (record: SitemapRecord): string => `Not read: ${describeSitemapError(record)}.`;

export function describeAbsentSitemap(record: SitemapRecord): string {
  const evidence = record.contents ? `holds none (${describeSitemapError(record)})` : `returns ${record.status}`;
  return `robots.txt names none, and /sitemap.xml ${evidence}.`;
}
