import type { Challenge } from '../../http/challenge.ts';
import { CHALLENGE_MARKERS } from './challenge-markers.ts';
import { ELEMENT_KIND, getElementKind } from './element-kinds.ts';
import type { HtmlDocument } from './html-record.ts';
import { findRawTextEnd } from './raw-text.ts';
import type { StartTag } from './start-tag.ts';
import { tokenizeHtml } from './tokenize.ts';

/** Challenge pages are short. These limits also prevent a second tokenizer pass over normal pages. */
export const MAX_CHALLENGE_SIZE = 500_000;
const MAX_TEXT_LENGTH = 2000;
const MAX_LINK_COUNT = 12;
/** The maximum text length of a page that counts as having no content. It allows for an incident id. */
const MAX_BARE_TEXT_LENGTH = 100;

const ANY_MARKER_PATTERN = new RegExp(CHALLENGE_MARKERS.map(({ pattern }) => pattern.source).join('|'));
const ignoreToken = (): void => {};

/**
 * Returns the challenge if `html` is a challenge page, or null otherwise. Markers match only parsed
 * elements, so a marker quoted in text, a comment or a code sample is ignored.
 */
export function detectChallengePage(html: string, { record, links, blocks }: HtmlDocument): Challenge | null {
  const linkCount = links.length;
  const { textLength, media, resourceUrls } = record;
  if (textLength > MAX_TEXT_LENGTH || linkCount > MAX_LINK_COUNT || html.length > MAX_CHALLENGE_SIZE) return null;
  if (!ANY_MARKER_PATTERN.test(html)) return null;
  const isBareDocument = textLength <= MAX_BARE_TEXT_LENGTH && linkCount === 0 && media !== 'content';
  const markers = CHALLENGE_MARKERS.filter(
    ({ requiresBareDocument, attribute, pattern }) =>
      !requiresBareDocument ||
      (isBareDocument && (attribute ? resourceUrls.every((url) => pattern.test(url)) : resourceUrls.length <= 1)),
  );
  const bodyText = blocks.map(({ text }) => text).join(' ');
  let challenge: Challenge | null = null;

  function matchChallengeMarkers(tag: StartTag): number {
    const contentEnd =
      getElementKind(tag.name) & ELEMENT_KIND.rawText ? findRawTextEnd(html, tag.name, tag.end) : tag.end;
    const scriptText = /json/i.test(tag.get('type') ?? '') ? '' : html.slice(tag.end, contentEnd);
    for (const { vendor, element, attribute, pattern } of markers) {
      const match = element === tag.name && pattern.exec(attribute ? (tag.get(attribute) ?? '') : scriptText);
      // JSON-LD and hydration data duplicate the body text, which may quote a marker.
      if (match && (attribute || !bodyText.includes(match[0])))
        challenge ??= { code: 'firewall', vendor, marker: match[0], element };
    }
    return contentEnd;
  }

  tokenizeHtml(html, 0, {
    onStartTag: matchChallengeMarkers,
    onEndTag: ignoreToken,
    onText: ignoreToken,
    onCdata: ignoreToken,
    onComment: ignoreToken,
    isCdataAllowed: () => false,
  });
  return challenge;
}
