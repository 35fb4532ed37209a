import { isRenderMissing } from '../verdict/render-state.ts';
import type { Audit } from './audit.ts';
import { type ContentPage, getContentPages } from './content-pages.ts';

/**
 * Returns a predicate that is true for a content page whose title is known. A script may set the title of a page that
 * was not rendered. Its raw title is accepted only if the server varies titles and no render has changed one.
 */
export function createKnownTitlePredicate(audit: Audit): (page: ContentPage) => boolean {
  const pages = getContentPages(audit);
  const rawTitles = new Set(pages.map(({ rawRecord }) => rawRecord!.html!.title).filter(Boolean));
  const areTitlesSetByServer =
    rawTitles.size > 1 && pages.every(({ record, rawRecord }) => record.html.title === rawRecord!.html!.title);
  return ({ renderState }) => areTitlesSetByServer || !isRenderMissing(renderState);
}
