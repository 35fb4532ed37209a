import type { Reason, Verdict } from '../verdict/verdict.ts';

/** The reasons of pages that are indexable, or may be once their resources load. */
const RESOURCE_DEPENDENT_REASONS: Reason[] = ['indexable', 'needs-rendering', 'no-content', 'soft-404'];

/** Returns the URLs of the scripts, styles and data that the bot needs to index `page`. Trackers are excluded. */
export function getPageResourceUrls({ reason, record }: Verdict): string[] {
  if (!RESOURCE_DEPENDENT_REASONS.includes(reason)) return [];
  const requestedUrls = (record?.rendering?.resources ?? []).flatMap(({ outcome, url }) =>
    outcome === 'tracker' ? [] : url,
  );
  return [...(record?.html?.resourceUrls ?? []), ...requestedUrls];
}
