import type { RateLimitPreset, RobotsDraft, Settings } from './settings.ts';

/** Why a crawl is not running. */
export type StopReason =
  | { cause: 'finished' | 'budget' | 'stopped' | 'paused' }
  /** The browser was closed during the crawl. */
  | { cause: 'interrupted' }
  | { cause: 'offline' | 'disk-full' | 'challenged' }
  /** The user revoked the extension's host permission for the site. */
  | { cause: 'withheld' }
  /** The site requires a delay of more than one minute before or between requests. */
  | { cause: 'long-wait'; seconds: number; source: 'Retry-After' | 'Crawl-delay' }
  /** The start URL redirects to another domain, often that of a sign-in provider. */
  | { cause: 'left-site'; target: string }
  /** The crawl requires Basic auth, and the password is no longer available or was rejected. */
  | { cause: 'needs-password'; isRejected: boolean }
  /** An internal error in Crawlsight. */
  | { cause: 'fault'; message: string };

/** The cause and end time of a running crawl's current delay. */
export interface CrawlWait {
  cause: 'pace' | 'crawl-delay' | 'slow-server' | 'retry-after' | 'quiet-hours' | 'network';
  until: number;
}

export interface CrawlProgress {
  fetchedCount: number;
  submissionCount: number;
  /** The number of queued URLs, capped at the remaining page budget. */
  queuedCount: number;
  wait: CrawlWait | null;
  /** The estimated time to fetch the queued URLs. More URLs may be discovered. */
  remainingSeconds: number;
}

/**
 * The `botId` and `robotsDraft` with which a crawl resumes, to fetch URLs that its original rules excluded. The
 * report's bot is unchanged.
 */
export interface RuleOverride {
  botId: string;
  robotsDraft: RobotsDraft | null;
}

/**
 * The JSON-serializable metadata of a crawl, validated by `runSchema` on import. Its records are stored separately, in
 * batches.
 */
export interface Run {
  id: string;
  settings: Settings;
  /** The final URL of the start URL's redirect chain, once it is known. */
  resolvedStartUrl?: string;
  startedAt: number;
  updatedAt: number;
  /** Null while the crawl is running. */
  stopReason: StopReason | null;
  progress: CrawlProgress;
  /** The longest delay, in seconds, that the user has accepted. */
  acceptedWaitSeconds: number;
  ruleOverride: RuleOverride | null;
  /** The approximate size of the run's records, links and texts. The store maintains this value. */
  storedBytes?: number;
  /**
   * Set if the run was imported from a file. `pace` is its original setting, and `hadDraft` is set if it used a draft
   * robots.txt.
   */
  imported?: { pace: RateLimitPreset; hadDraft?: true };
  /**
   * The time of the user's last request to refetch failed pages. Pages that failed before this time are requested
   * again.
   */
  refetchRequestedAt?: number;
  /** Set if the run is a direct or indirect recrawl of an imported run. */
  isRecrawlOfImport?: true;
  /** Set if the request for `resolvedStartUrl` got no response, an error status or a challenge. */
  hasStartFailed?: true;
}

/**
 * Returns true if the run's start URL and list come from an imported file. Such a run must not connect to a private IP
 * address.
 */
export const isDerivedFromImport = ({ imported, isRecrawlOfImport }: Run): boolean =>
  Boolean(imported ?? isRecrawlOfImport);

/** Returns true if the run used a draft robots.txt. An import removes `settings.robotsDraft`, but not its effects. */
export const isDraftRun = ({ settings, imported }: Run): boolean =>
  settings.robotsDraft !== null || imported?.hadDraft === true;

export const createRun = (id: string, settings: Settings, now: number): Run => ({
  id,
  settings,
  startedAt: now,
  updatedAt: now,
  stopReason: null,
  progress: { fetchedCount: 0, submissionCount: 0, queuedCount: 1, wait: null, remainingSeconds: 0 },
  acceptedWaitSeconds: 60,
  ruleOverride: null,
});

/** Returns true if the run is suspended but not ended, so that it can be resumed from its current state. */
export const isPaused = ({ stopReason }: Run): boolean =>
  stopReason !== null &&
  ['paused', 'interrupted', 'offline', 'withheld', 'disk-full', 'long-wait', 'needs-password', 'fault'].includes(
    stopReason.cause,
  );

/** Returns true if the run ended with URLs in its queue and within its budget, so that resuming it fetches them. */
export const hasQueuedUrls = ({ stopReason }: Run): boolean =>
  stopReason?.cause === 'stopped' || stopReason?.cause === 'challenged';
