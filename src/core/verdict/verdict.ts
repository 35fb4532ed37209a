import type { PageRecord } from '../model/page-record.ts';
import type { Answer } from './bots/bot-profile.ts';
import type { DirectiveSignal, Restrictions, RestrictionSignals } from './directives.ts';
import type { EmptyBody } from './empty-body.ts';
import type { Canonical, Redirect } from './redirects-and-canonicals.ts';
import type { RenderState } from './render-state.ts';
import type { RobotsAccess, RobotsPolicy } from './robots-policy.ts';
import type { TabEvidence } from './tab-evidence.ts';

/** The verdict reasons, in order of precedence. */
export const REASONS = [
  'robots-blocked',
  'robots-unreachable',
  'control-only',
  'not-fetched',
  'no-response',
  'challenged',
  'redirect',
  'server-error',
  'client-error',
  'noindex',
  'expired',
  'canonicalised',
  'needs-rendering',
  'no-content',
  'soft-404',
  'indexable',
] as const;
export type Reason = (typeof REASONS)[number];

/** The indexing signals of a response for one bot, whether or not the bot may fetch the URL. */
export interface VerdictEvidence extends Restrictions {
  /** Every directive that applies to the bot. */
  signals: DirectiveSignal[];
  restrictionSignals: RestrictionSignals;
  /** Every canonical that the bot reads. */
  canonicals: Canonical[];
  /** The effective canonical; null if there is none, or if the canonicals conflict. */
  canonical: Canonical | null;
  redirect: Redirect | null;
  /** A refresh to another URL after more than 0 seconds. */
  delayedRefresh: { seconds: number; url: string } | null;
  /** A clause that explains why the response is classified as a firewall challenge, or null. */
  challenge: string | null;
  /** Null if the HTML has content for this bot, or if the response is not HTML. */
  emptyBody: EmptyBody | null;
  /** The heading or title that states that the page does not exist, or null. */
  notFoundNotice: string | null;
  tabEvidence: TabEvidence;
}

export interface Verdict {
  url: string;
  reason: Reason;
  crawl: Answer;
  index: Answer;
  follow: Answer;
  policy: RobotsPolicy;
  access: RobotsAccess;
  /** The page as the bot gets it: after rendering if `renderState` is `rendered`. Null if it was not fetched. */
  record: PageRecord | null;
  /** The stored record, whose `html` is the raw HTML. */
  rawRecord: PageRecord | null;
  renderState: RenderState;
  evidence: VerdictEvidence;
  /** True if a compliant crawler follows this page's links. */
  followsLinks: boolean;
}
