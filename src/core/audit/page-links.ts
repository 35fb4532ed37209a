import { LINK_FLAGS } from '../parsers/html/html-record.ts';
import { findActionUrlCause } from '../url/action-url.ts';
import { isSkippedAction } from './action-policy.ts';
import type { Audit, AuditedPage } from './audit.ts';

/** `skipped` means that the link is not followed for a reason other than nofollow or a robots.txt rule for its URL. */
export type LinkKind = 'followed' | 'nofollow' | 'disallowed' | 'skipped' | 'unknown';

export interface EvaluatedLink {
  url: string;
  kind: LinkKind;
  /** True if no known rule or directive prevents the bot from following the link. */
  isFollowed: boolean;
  /** The reason that the link is not followed, or another remark about the link. */
  note: string | null;
}

function describeUnfollowedLinkReason({ crawl, evidence: { nofollow, redirect } }: AuditedPage): string {
  if (crawl !== 'yes') return crawl === 'no' ? 'This page is not crawled' : 'This page’s robots.txt is unknown';
  if (redirect) return 'This page redirects';
  return nofollow?.uncertainty ? 'This page says nofollow, which may not apply to this bot' : 'This page says nofollow';
}

function getUnfollowedLinkKind({ crawl, evidence: { nofollow, redirect } }: AuditedPage): LinkKind {
  if (crawl === 'no' || redirect) return 'skipped';
  return crawl === 'yes' && nofollow && !nofollow.uncertainty ? 'nofollow' : 'unknown';
}

export function evaluateLink({ view }: Audit, page: AuditedPage, url: string, flags: number): EvaluatedLink {
  const createUnfollowedLink = (kind: LinkKind, note: string): EvaluatedLink => ({
    url,
    kind,
    isFollowed: false,
    note,
  });
  if (!page.followsLinks) return createUnfollowedLink(getUnfollowedLinkKind(page), describeUnfollowedLinkReason(page));
  if (flags !== 0) {
    const relations = Object.entries(LINK_FLAGS).flatMap(([name, bit]) => (flags & bit ? name : []));
    return createUnfollowedLink('nofollow', `rel="${relations.join(' ')}"`);
  }
  const { answer, line } = view.getRobotsPolicy(url).checkAccess(url);
  if (answer === 'no')
    return createUnfollowedLink(
      'disallowed',
      line > 0 ? `Blocked by robots.txt, line ${line}` : 'robots.txt unavailable',
    );
  const actionCause = isSkippedAction(view.site, url) && findActionUrlCause(url);
  if (actionCause) return createUnfollowedLink('skipped', `A polite crawler does not request it: ${actionCause}`);
  if (answer !== 'yes')
    return {
      url,
      kind: 'unknown',
      isFollowed: true,
      note: 'Nothing here blocks it, but its site’s robots.txt was not read',
    };
  return { url, kind: 'followed', isFollowed: true, note: view.isOnSite(url) ? null : 'External link' };
}

/**
 * Returns the links that the bot reads on `page`, deduplicated by URL, in document order. A plain link overrides a
 * nofollow link to the same URL.
 */
export function evaluatePageLinks(audit: Audit, page: AuditedPage): EvaluatedLink[] {
  const { site, view } = audit;
  const flagsById = new Map<number, number>();
  view.forEachLink(page.id, page, (targetId, flags) => {
    if (targetId !== page.id && flagsById.get(targetId) !== 0) flagsById.set(targetId, flags);
  });
  return Array.from(flagsById, ([id, flags]) => evaluateLink(audit, page, site.urls[id]!, flags));
}

export type LinkGroups = Record<'followed' | 'notFollowed' | 'unknown', EvaluatedLink[]>;

/** Groups `links` by the same kinds as the on-page annotations, so that an unknown link is never listed as followed. */
export function groupLinks(links: EvaluatedLink[]): LinkGroups {
  const groups = Object.groupBy(links, ({ kind }) =>
    kind === 'followed' || kind === 'unknown' ? kind : 'notFollowed',
  );
  return { followed: [], notFollowed: [], unknown: [], ...groups };
}

export const formatLinkCounts = ({ followed, notFollowed, unknown }: LinkGroups, notFollowedLabel = 'not'): string =>
  `${followed.length} followed, ${unknown.length > 0 ? `${unknown.length} unknown, ` : ''}${notFollowed.length} ${notFollowedLabel}`;
