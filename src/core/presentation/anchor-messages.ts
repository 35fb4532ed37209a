import type { Audit } from '../audit/audit.ts';
import { formatCount } from '../text/text-format.ts';

/** Formats the result of `getAnchorTexts`. `quoteText` quotes one text for the output format. */
export function formatAnchorTexts(
  anchorTexts: string[] | null,
  quoteText: (text: string) => string = (text) => `“${text}”`,
): string {
  if (anchorTexts === null) return '';
  return anchorTexts.length > 0 ? anchorTexts.map(quoteText).join(', ') : '(no anchor text)';
}

/** Returns a note if some pages of `audit` have links without recorded anchor text, or else an empty array. */
export function getMissingAnchorNotes({ site, pages }: Audit): string[] {
  const pageCount = pages.filter(({ id }) => !site.hasAnchorTexts(id)).length;
  if (pageCount === 0) return [];
  const cause = site.anchorTexts.isFull
    ? 'the crawl reached its storage limit for anchor text.'
    : 'an earlier version of Crawlsight did not record it. Crawl again to record it.';
  return [`Anchor text is missing for ${formatCount(pageCount, 'page')}, because ${cause}`];
}
