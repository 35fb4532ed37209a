import type { RobotsProof } from '../audit/robots-suggestion/suggest-robots-rules.ts';
import { addThousandsSeparators, formatCount } from '../text/text-format.ts';

const NO_SAFE_RULE_MESSAGE =
  'No robots.txt rule is suggested: none blocks these URLs without also blocking a URL that is or may be indexable, a resource, a redirect, a canonical or the only path to a page.';
const NO_TARGET_MESSAGE =
  'No robots.txt rule is suggested: blocking is no remedy for errors, pagination, or URLs whose canonical a bot must read.';

/** Returns the sentences that state what `robotsRules` do to the crawled URLs, or why there are none. */
export function describeRobotsProof(robotsRules: string[], proof: RobotsProof): string {
  if (robotsRules.length === 0) return proof.remainingTargetCount > 0 ? NO_SAFE_RULE_MESSAGE : NO_TARGET_MESSAGE;
  const { nonIndexableCount, unfetchedCount, indexableTargetCount, allowedIndexableCount } = proof;
  const { hiddenNoindexCount, hiddenCanonicalCount, remainingTargetCount } = proof;
  const blockedSets = [
    nonIndexableCount > 0 && formatCount(nonIndexableCount, 'non-indexable URL'),
    indexableTargetCount > 0 && formatCount(indexableTargetCount, 'indexable form result'),
    unfetchedCount > 0 && `${formatCount(unfetchedCount, 'uncrawled URL')} of the same pattern`,
  ].filter(Boolean);
  const allowedPages = formatCount(allowedIndexableCount, `${indexableTargetCount > 0 ? 'other ' : ''}indexable page`);
  return [
    `Tested against this crawl: blocks ${blockedSets.join(', ') || 'the form’s results'} and none of ${allowedPages}.`,
    !proof.isCrawlComplete && 'The crawl is partial, so URLs that it did not discover are untested.',
    remainingTargetCount > 0 && `No safe rule was found for the other ${addThousandsSeparators(remainingTargetCount)}.`,
    hiddenNoindexCount > 0 &&
      `A bot cannot read the noindex of a blocked URL (${addThousandsSeparators(hiddenNoindexCount)} here), so add the rules only once those URLs are out of the index.`,
    hiddenCanonicalCount > 0 &&
      `A bot cannot read the canonical of a blocked URL (${addThousandsSeparators(hiddenCanonicalCount)} here), so links to those URLs stop counting for their canonical page.`,
  ]
    .filter(Boolean)
    .join(' ');
}
