import { isDraftRun, createRun, type Run } from '../../model/run.ts';
import type { Site } from '../../model/site.ts';
import { getHostname, getOrigin } from '../../url/http-url.ts';
import { isPrivateHost } from '../../url/private-address.ts';

/** Converts a `run` from a file for local storage, and resets the settings that require the local user's consent. */
export function toImportedRun(run: Run, id: string, now: number): Run {
  const { pace } = run.settings;
  const settings = {
    ...run.settings,
    pace: pace === 'owner' ? 'polite' : pace,
    ownsServer: false,
    robotsDraft: null,
    contactEmail: null,
    fetchAnyway: false,
    probe: null,
    ...(run.settings.siteChecks && { siteChecks: false }),
  } as const;
  return {
    ...run,
    id,
    settings,
    // Clamp to `now`, because a future date would make this run stay the site's latest crawl.
    startedAt: Math.min(run.startedAt, now),
    progress: { ...run.progress, wait: null },
    acceptedWaitSeconds: createRun(id, settings, now).acceptedWaitSeconds,
    ruleOverride: null,
    imported: { pace, ...run.imported, ...(isDraftRun(run) && { hadDraft: true }) },
  };
}

/** Returns the message that explains why an imported run cannot be resumed, or null if it can be. */
export function getImportedRunResumeError({ settings: { startUrl }, robots }: Site): string | null {
  const robotsRecord = robots.get(getOrigin(startUrl));
  if (isPrivateHost(getHostname(startUrl)) || robotsRecord?.isLocal)
    return 'An imported crawl may not request a local or private address. Start a new crawl of this site.';
  return robotsRecord?.isDraft
    ? 'An imported crawl may not continue under its draft robots.txt. Start a new crawl.'
    : null;
}
