import type { Regression } from '../compare/runs/regression.ts';
import { collapseToSingleLine, formatInlineUrl } from '../text/text-format.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { getPageLabel } from './labels.ts';

/** Returns the label for a regressed page whose verdict is still indexable. */
export function getRegressionLabel({ result, cause }: Regression): string {
  if (cause === 'nofollow') return 'Nofollow added';
  if (cause === 'refresh-added') return 'Delayed refresh added';
  if (cause === 'not-rendered') return 'Not rendered';
  if (cause === 'orphaned') return result === 'lost' ? 'Orphaned' : 'May be orphaned';
  if (cause === 'redirect-removed') return 'Redirect lost';
  return result === 'lost' ? 'Content lost' : 'Content replaced';
}

/** Returns a sentence that describes the regression of `after`, or null if its verdict already describes it. */
export function describeRegression(
  { result, cause }: Regression,
  previousTargetUrl: string | null,
  after: Verdict,
): string | null {
  const html = after.record?.html;
  const headings = new Set(
    [html?.title, html?.h1].flatMap((text) => (text ? [`“${collapseToSingleLine(text)}”`] : [])),
  );
  const quote = headings.size > 0 ? `: ${[...headings].join(', ')}` : '';
  const previousTarget = previousTargetUrl && formatInlineUrl(previousTargetUrl, after.url);
  const targetUrl = after.evidence.redirect?.targetUrl;
  const target = targetUrl && formatInlineUrl(targetUrl, after.url);
  switch (cause) {
    case 'verdict':
      return null;
    case 'nofollow':
      return 'It now has a nofollow, so none of its links is followed.';
    case 'refresh-added':
      return `It now refreshes to ${formatInlineUrl(after.evidence.delayedRefresh!.url, after.url)}, which is a temporary redirect.`;
    case 'not-rendered':
      return 'It was rendered before and not now, so what its scripts add was not compared.';
    case 'orphaned':
      return result === 'lost'
        ? 'Followed links no longer lead from the start to it, or to most other pages.'
        : 'No followed link was seen to lead from the start to it, or to most other pages, but the crawl missed some links.';
    case 'sign-in-page':
      return `It now looks like a sign-in page${quote}.`;
    case 'default-page':
      return `It now looks like a server’s default page${quote}.`;
    case 'maintenance-page':
      return `It now looks like a maintenance page${quote}.`;
    case 'error-page':
      return `It now looks like an error page${quote}.`;
    case 'same-page':
      return `It now shows the same content as another URL, from which it used to differ${quote}.`;
    case 'content-removed':
      return 'Little is left of its text, apart from what other pages also show.';
    case 'content-replaced':
      return `Its title and text were replaced, and nearly all its links are gone${quote}.`;
    case 'media-type':
      return `Its content type changed to ${after.record?.mediaType ?? 'none'}.`;
    case 'redirect-removed':
      return `It redirected to ${previousTarget}, and is now “${getPageLabel({ ...after, skipReason: null })}”.`;
    case 'redirect-retargeted':
      return `It redirected to ${previousTarget}, and now redirects to ${target}.`;
    case 'redirect-temporary':
      return `Its permanent redirect to ${previousTarget} is now temporary.`;
    case 'redirect-broken':
      return `It redirected to ${previousTarget}, and now ends in an error, a loop or no target.`;
  }
}
