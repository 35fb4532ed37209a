import type { HtmlRecord } from '../parsers/html/html-record.ts';

/**
 * The text length below which a page counts as empty. "Loading…" and a skip link are shorter; a sentence of content is
 * longer.
 */
const EMPTY_TEXT_LENGTH_THRESHOLD = 60;
const EMPTY_LINK_COUNT_THRESHOLD = 3;

export const isNearlyEmpty = ({ textLength }: HtmlRecord, linkCount: number): boolean =>
  textLength < EMPTY_TEXT_LENGTH_THRESHOLD && linkCount < EMPTY_LINK_COUNT_THRESHOLD;

/** Returns true if `html` has scripts but almost no text or links. */
export const isAppShell = (html: HtmlRecord | null, linkCount: number): boolean =>
  html !== null && html.scriptCount > 0 && isNearlyEmpty(html, linkCount);
