import type { Audit } from './audit.ts';
import { type ContentPage, getContentPages } from './content-pages.ts';

/** A page with fewer text characters than this consists of images or frames, which are not compared. */
const MIN_TEXT_LENGTH = 20;
/** Pages with fewer prose characters than this, such as gallery pages, may differ only by title. */
const MIN_DISTINCTIVE_PROSE_LENGTH = 200;

function getDuplicateKey({ url, record: { html } }: ContentPage): string {
  if (html.textLength < MIN_TEXT_LENGTH) return url;
  return html.proseLength < MIN_DISTINCTIVE_PROSE_LENGTH ? `${html.textHash} ${html.title}` : `${html.textHash}`;
}

const duplicateGroupCache = new WeakMap<Audit, ContentPage[][]>();

/**
 * Returns all content pages, grouped by identical text. The first page of each group is the one nearest the start URL.
 */
export const getDuplicateGroups = (audit: Audit): ContentPage[][] =>
  duplicateGroupCache.getOrInsertComputed(audit, () => [
    ...Map.groupBy(getContentPages(audit), getDuplicateKey).values(),
  ]);
