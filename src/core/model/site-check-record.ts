import type { PageRecord } from './page-record.ts';
import type { RobotsRecord } from './robots-record.ts';

export const SITE_CHECK_KINDS = [
  'missing-page',
  'origin-variant',
  'slash-variant',
  'canonical-target',
  'hreflang-target',
] as const;
export type SiteCheckKind = (typeof SITE_CHECK_KINDS)[number];

export const SITE_CHECK_SKIP_REASONS = ['production', 'restricted', 'long-wait'] as const;

/** The maximum number of out-of-scope canonical targets, and of hreflang targets, that a run requests. */
export const MAX_EXTERNAL_TARGET_COUNT = 10;

export interface SiteCheck {
  kind: SiteCheckKind;
  url: string;
  /** The crawled page of which `url` is a variant, or which references `url`. */
  sourceUrl: string;
}

/** The responses of one site check. They are separate from the site's pages and robots.txt files. */
export interface SiteCheckRecord extends SiteCheck {
  /** The response for `url`, then those of the redirect targets that were followed. Empty if there was no request. */
  pages: PageRecord[];
  /** The robots.txt files that were first requested for this check. */
  robots: RobotsRecord[];
  /** Set if `url` was not requested for a reason other than the bot's robots.txt rules. */
  skipReason: (typeof SITE_CHECK_SKIP_REASONS)[number] | null;
}

export const isExternalTargetCheck = ({ kind }: SiteCheck): boolean =>
  kind === 'canonical-target' || kind === 'hreflang-target';
