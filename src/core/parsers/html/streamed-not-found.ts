import type { MetaTag } from './html-record.ts';

/**
 * Matches the error digest of Next.js's `notFound()` in a Suspense boundary, in the script that fails one, or in the
 * React Server Components payload.
 */
const NOT_FOUND_DIGEST_PATTERN =
  /(?:<template data-dgst="|\$RX\("B:\w+","|:E\{\\"digest\\":\\")NEXT_(?:HTTP_ERROR_FALLBACK;404|NOT_FOUND)\\?"/;

/** Returns true if Next.js called `notFound()` after it had sent the status. It then always adds a noindex tag. */
export const hasStreamedNotFound = (html: string, metaTags: MetaTag[]): boolean =>
  metaTags.some(({ content }) => content === 'noindex') && NOT_FOUND_DIGEST_PATTERN.test(html);
