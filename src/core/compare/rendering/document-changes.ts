import type { ParsedDocument } from '../../model/tab-snapshot.ts';
import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { isSameUrl, normalizeUrlEscapes } from '../../url/url-identity.ts';
import { parseDirectives } from '../../verdict/directive-syntax.ts';

export interface BeforeAfterPair<Value> {
  before: Value;
  after: Value;
}

/** The number of distinct link targets in each document, and the URLs that differ. */
export interface LinkChanges extends BeforeAfterPair<number> {
  added: string[];
  removed: string[];
  /** URLs that both documents link to, but only one links to without nofollow, ugc or sponsored. */
  nofollowAdded: string[];
  nofollowRemoved: string[];
}

/** The differences between two parsed documents of one page. A field is null if that signal is unchanged. */
export interface DocumentChanges {
  robots: BeforeAfterPair<string[]> | null;
  canonical: BeforeAfterPair<string[]> | null;
  title: BeforeAfterPair<string | null> | null;
  links: LinkChanges | null;
  /** The text length, in characters. */
  text: BeforeAfterPair<number> | null;
  /** The URL to which a script navigated. Only an isolated render observes it. */
  redirectUrl?: string | null;
}

/** Thresholds that exclude small changes in text length, such as those from a clock, a counter or a greeting. */
const MIN_CHANGED_CHARACTERS = 50;
const MIN_CHANGED_RATIO = 0.1;

/** Returns one item per directive, so that the comparison ignores order, case and grouping into tags. */
const listDirectives = ({ metaTags }: HtmlRecord): string[] =>
  metaTags.flatMap(({ name: botName, content }) =>
    parseDirectives(content, false).map(
      ({ name, value }) => `${name}${value ? `:${value}` : ''}${botName === 'robots' ? '' : ` (${botName})`}`,
    ),
  );

const listCanonicalUrls = ({ canonicals }: HtmlRecord): string[] =>
  canonicals.flatMap(({ url, inHead, isQualified }) => (url && inHead && !isQualified ? normalizeUrlEscapes(url) : []));

export function diffSets(beforeItems: string[], afterItems: string[]): BeforeAfterPair<string[]> | null {
  const [before, after] = [new Set(beforeItems), new Set(afterItems)];
  return before.symmetricDifference(after).size > 0 ? { before: [...before], after: [...after] } : null;
}

function diffLinks(beforeDocument: ParsedDocument, afterDocument: ParsedDocument, pageUrl: string): LinkChanges | null {
  const getLinkTargets = ({ links }: ParsedDocument, isFollowableOnly: boolean): Set<string> =>
    new Set(
      links.flatMap(({ url, flags }) =>
        isSameUrl(url, pageUrl) || (isFollowableOnly && flags !== 0) ? [] : normalizeUrlEscapes(url),
      ),
    );
  const [before, after] = [getLinkTargets(beforeDocument, false), getLinkTargets(afterDocument, false)];
  const [followableBefore, followableAfter] = [
    getLinkTargets(beforeDocument, true),
    getLinkTargets(afterDocument, true),
  ];
  const changedUrls = {
    added: [...after.difference(before)],
    removed: [...before.difference(after)],
    nofollowAdded: [...followableBefore.difference(followableAfter)].filter((url) => after.has(url)),
    nofollowRemoved: [...followableAfter.difference(followableBefore)].filter((url) => before.has(url)),
  };
  const hasChanges = Object.values(changedUrls).some((urls) => urls.length > 0);
  return hasChanges ? { before: before.size, after: after.size, ...changedUrls } : null;
}

function diffTextLength(before: number, after: number): BeforeAfterPair<number> | null {
  const threshold = Math.max(MIN_CHANGED_CHARACTERS, MIN_CHANGED_RATIO * Math.max(before, after));
  return Math.abs(after - before) >= threshold ? { before, after } : null;
}

export function diffDocuments(before: ParsedDocument, after: ParsedDocument, pageUrl: string): DocumentChanges {
  const [beforeRecord, afterRecord] = [before.record, after.record];
  return {
    robots: diffSets(listDirectives(beforeRecord), listDirectives(afterRecord)),
    canonical: diffSets(listCanonicalUrls(beforeRecord), listCanonicalUrls(afterRecord)),
    title:
      (beforeRecord.title || null) === (afterRecord.title || null)
        ? null
        : { before: beforeRecord.title, after: afterRecord.title },
    links: diffLinks(before, after, pageUrl),
    text: diffTextLength(beforeRecord.textLength, afterRecord.textLength),
  };
}
