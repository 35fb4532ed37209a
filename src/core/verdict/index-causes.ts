import { isSameUrl } from '../url/url-identity.ts';
import type { Reason, Verdict } from './verdict.ts';

export type CauseReason = Extract<Reason, 'noindex' | 'expired' | 'canonicalised' | 'no-content' | 'soft-404'>;

/** A property of a response that makes the page non-indexable, whether or not it determines the verdict. */
export interface IndexCause {
  reason: CauseReason;
  /** The tags, header lines or robots.txt lines of this cause. Empty for an empty body. */
  sources: string[];
}

export const getSources = (items: { source: string }[]): string[] => [...new Set(items.map(({ source }) => source))];

/**
 * Returns the cause that determines the verdict, followed by the others, which apply once it is fixed. Empty if
 * `reason` is not among the causes.
 */
export function listIndexCauses({ url, reason, evidence }: Verdict): IndexCause[] {
  const { restrictionSignals, canonical, canonicals, emptyBody, notFoundNotice } = evidence;
  const causes: IndexCause[] = [];
  for (const restriction of ['noindex', 'expired'] as const) {
    const sources = getSources(restrictionSignals[restriction]);
    if (sources.length > 0) causes.push({ reason: restriction, sources });
  }
  if (canonical && !isSameUrl(canonical.url, url)) {
    const matchingCanonicals = canonicals.filter((candidate) => isSameUrl(candidate.url, canonical.url));
    causes.push({ reason: 'canonicalised', sources: getSources([canonical, ...matchingCanonicals]) });
  }
  if (emptyBody === 'blank') causes.push({ reason: 'no-content', sources: [] });
  else if (notFoundNotice) causes.push({ reason: 'soft-404', sources: [notFoundNotice] });
  const decidingCause = causes.find((cause) => cause.reason === reason);
  return decidingCause ? [decidingCause, ...causes.filter((cause) => cause !== decidingCause)] : [];
}

/** Returns the deduplicated source text of every index cause of `verdict`. */
export const listCauseSources = (verdict: Verdict): string[] => [
  ...new Set(listIndexCauses(verdict).flatMap(({ sources }) => sources)),
];
