import { getHeaderValue } from '../http/headers.ts';
import type { PageRecord } from '../model/page-record.ts';
import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { isAppShell, isNearlyEmpty } from './app-shell.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import { getUnobservedResources, hasResourceOutcome } from './render-state.ts';

/**
 * `blank`: no text, media or frame. `app-shell`: only scripts could add content. `media-unrecorded`: blank or an app
 * shell according to its text, in a version 1 record, which has no `media` field. `rendered-blank`: no
 * content after rendering. `rendered-sparse`: too little after rendering to tell content from an error message.
 */
export type EmptyBody = 'blank' | 'app-shell' | 'media-unrecorded' | 'rendered-blank' | 'rendered-sparse';

/** The maximum length of a loading indicator such as "Loading app…", excluding whitespace. */
const MAX_INDICATOR_LENGTH = 12;

/**
 * Returns true if `html` has a heading and further prose. Such a page may be complete, although it is as short as an
 * app shell.
 */
export const hasHeadingAndProse = (html: HtmlRecord | null): boolean =>
  !!html?.h1 && html.proseLength - html.h1.replace(/\s/g, '').length > MAX_INDICATOR_LENGTH;

/**
 * Classifies the raw body as `bot` parses it. Returns null if it has content. A non-HTML body is not read, so only its
 * Content-Length is checked.
 */
export function classifyEmptyBody(
  { html, linkCount, byteCount, status, headers }: PageRecord,
  bot: BotProfile,
): EmptyBody | null {
  if (!html) return status === 200 && getHeaderValue(headers, 'content-length') === '0' ? 'blank' : null;
  if (html.textLength > 0 && !isAppShell(html, linkCount)) return null;
  if (html.media === undefined) return byteCount === 0 ? 'blank' : 'media-unrecorded';
  const readsNoscript = bot.runsScripts !== 'yes' && !bot.hidesNoindexText;
  if (html.media === 'content' || (html.hasNoscriptContent && readsNoscript)) return null;
  if (isAppShell(html, linkCount)) return 'app-shell';
  if (html.media === 'placeholder') return null;
  return html.scriptCount > 0 ? 'app-shell' : 'blank';
}

/** An app without its data may still show its layout and an error message, with up to this much prose. */
const MAX_ERROR_PROSE_LENGTH = 200;
const LOADING_INDICATOR_PATTERN = /^(?:loading|please wait)\b|(?:\.\.\.|…)$/i;

const hasEmptyHtml = ({ html, linkCount }: PageRecord): boolean =>
  isAppShell(html, linkCount) || html!.proseLength <= MAX_INDICATOR_LENGTH;

/**
 * Returns true if `rendered` has no more prose than an app's layout and an error message, and the HTML of `raw` either
 * had none or lost most of it to a script.
 */
export const hasLittleContent = (raw: PageRecord, rendered: HtmlRecord): boolean =>
  rendered.proseLength < MAX_ERROR_PROSE_LENGTH &&
  (hasEmptyHtml(raw) || rendered.proseLength * 2 < raw.html!.proseLength);

/**
 * Returns true if `rendered` may be an app's response to a data request that the bot would get. Apps add a noindex or
 * redirect in that state.
 */
export const mayShowErrorState = (raw: PageRecord, rendered: HtmlRecord): boolean =>
  getUnobservedResources(raw.rendering).some(({ type }) => type === 'fetch') && hasLittleContent(raw, rendered);

/** Classifies the body of the page `raw` after rendering, as `rendered` holds it. Returns null if it has content. */
export function classifyRenderedBody(raw: PageRecord, rendered: PageRecord): EmptyBody | null {
  const emptyBody = classifyDom(raw, rendered);
  return emptyBody && raw.rendering!.isIncomplete ? 'rendered-sparse' : emptyBody;
}

function classifyDom(raw: PageRecord, rendered: PageRecord): EmptyBody | null {
  const html = rendered.html!;
  const isIndicator = !html.h1 && LOADING_INDICATOR_PATTERN.test(html.leadText ?? '');
  if (hasResourceOutcome(raw.rendering, 'robots-blocked') && hasLittleContent(raw, html)) {
    // A listing has no prose either, and its links may come from a request that was allowed.
    const hasLoadedData = raw.rendering!.resources.some(
      ({ type, outcome }) => type === 'fetch' && outcome === 'loaded',
    );
    const mayBeListing = hasLoadedData && !isNearlyEmpty(html, rendered.linkCount);
    const isBlank = isIndicator || (html.proseLength <= MAX_INDICATOR_LENGTH && !mayBeListing);
    return isBlank && html.media !== 'content' ? 'rendered-blank' : 'rendered-sparse';
  }
  if (html.media === 'content') return null;
  if (html.textLength === 0) return html.media === 'placeholder' ? 'rendered-sparse' : 'rendered-blank';
  const isShort = isNearlyEmpty(html, rendered.linkCount);
  if (isShort && isIndicator) return 'rendered-blank';
  if (html.h1) return null;
  const isLayoutOnly =
    hasResourceOutcome(raw.rendering, 'client-error', 'private-address') && hasLittleContent(raw, html);
  return isLayoutOnly || (isShort && html.textLength <= MAX_INDICATOR_LENGTH) ? 'rendered-sparse' : null;
}
