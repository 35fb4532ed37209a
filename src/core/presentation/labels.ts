import type { AuditedPage, SkipReason } from '../audit/audit.ts';
import type { Answer } from '../verdict/bots/bot-profile.ts';
import type { Reason } from '../verdict/verdict.ts';

/** `error` is broken, `warning` needs a look, and `skipped` is an exclusion that may be intentional. */
export const STATUS_LEVELS = ['good', 'skipped', 'warning', 'error', 'unknown'] as const;
export type StatusLevel = (typeof STATUS_LEVELS)[number];

const REASON_LABELS: Record<Reason, string> = {
  'robots-blocked': 'Blocked by robots.txt',
  'robots-unreachable': 'robots.txt unavailable',
  'control-only': 'Allowed by robots.txt',
  'not-fetched': 'Not crawled',
  'no-response': 'No response',
  challenged: 'Firewall or rate limit',
  redirect: 'Redirect',
  'server-error': 'Server error (5xx)',
  'client-error': 'Client error (4xx)',
  noindex: 'Noindex',
  expired: 'Expired',
  canonicalised: 'Canonicalised',
  'needs-rendering': 'Depends on JavaScript',
  'no-content': 'No content to index',
  'soft-404': 'Soft 404',
  indexable: 'Indexable',
};

const SKIP_LABELS: Record<SkipReason, string> = {
  'action-url': 'Not crawled: looks like an action URL',
  'crawlsight-disallowed': 'Disallowed for Crawlsight',
  excluded: 'Excluded by you',
  trap: 'Likely crawl trap',
  'too-long': 'URL too long',
  nofollow: 'Nofollow inlinks only',
  'too-deep': 'Past the depth limit',
  'too-many-redirects': 'Behind too many redirects',
  pending: 'Not crawled yet',
};

/**
 * Returns true if the page has a directive that prevents indexing, but it is unknown whether the directive applies to
 * the bot.
 */
export const hasUncertainDirective = ({ reason, index }: { reason: Reason; index?: Answer }): boolean =>
  index === 'unknown' && (reason === 'noindex' || reason === 'expired');

/** Returns true if the URL is an image, a feed or another file that is not meant to be indexed as a page. */
export const isResourceFile = ({
  reason,
  index,
  record,
}: Partial<Pick<AuditedPage, 'reason' | 'index' | 'record'>>): boolean =>
  reason === 'no-content' && index === 'unknown' && !!record?.mediaType && !record.html && record.status !== 204;

function getResourceLabel(mediaType: string): string {
  if (mediaType.startsWith('image/')) return 'Image';
  if (/^(?:audio|video)\//.test(mediaType)) return 'Audio or video';
  return /rss|atom|feed/.test(mediaType) ? 'Feed' : 'Other file';
}

/** Returns a short label for the state of a page. */
export function getPageLabel({
  reason,
  skipReason,
  index,
  access,
  record,
}: Pick<AuditedPage, 'reason' | 'skipReason'> & Partial<Pick<AuditedPage, 'index' | 'access' | 'record'>>): string {
  if (isResourceFile({ reason, index, record })) return getResourceLabel(record!.mediaType!);
  if (reason === 'no-response' && access?.isDisputed) return 'robots.txt groups disagree';
  if (reason === 'not-fetched' && skipReason) return SKIP_LABELS[skipReason];
  return `${REASON_LABELS[reason]}${hasUncertainDirective({ reason, index }) ? ', effect unknown' : ''}`;
}

const ERROR_REASONS: Reason[] = ['robots-unreachable', 'server-error', 'client-error'];
/** Statuses of pages that may be private on purpose. */
const RESTRICTED_STATUSES = [401, 403];

export function getStatusLevel(page: AuditedPage): StatusLevel {
  const { reason, index, skipReason, record } = page;
  if (reason === 'soft-404' || (reason === 'client-error' && RESTRICTED_STATUSES.includes(record!.status!)))
    return 'warning';
  if (ERROR_REASONS.includes(reason) || (reason === 'no-content' && index === 'no')) return 'error';
  if (index === 'yes') return 'good';
  const isSkippedByBot = reason === 'robots-blocked' || (reason === 'not-fetched' && skipReason === 'nofollow');
  return index === 'no' || isSkippedByBot || isResourceFile(page) ? 'skipped' : 'unknown';
}

export const ANSWER_LABELS: Record<Answer, string> = { yes: 'Yes', no: 'No', unknown: 'Unknown' };
