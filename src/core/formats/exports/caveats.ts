import type { Audit } from '../../audit/audit.ts';
import { describeIncompleteReasons } from '../../presentation/run-status.ts';
import { getStagingNotes } from '../../presentation/staging-notes.ts';

export const isUsingRobotsDraft = ({ site, view }: Audit): boolean =>
  site.robots
    .entries()
    .some(
      ([origin, robotsRecord]) => robotsRecord.isDraft || view.getRobotsPolicy(`${origin}/`).record !== robotsRecord,
    );

/** Returns the limitations of `audit` that an export must state to its reader. */
export const getExportWarnings = (audit: Audit): string[] => [
  ...(audit.incompleteReasons.length > 0 ? [describeIncompleteReasons(audit.incompleteReasons)] : []),
  ...(isUsingRobotsDraft(audit) ? ['The verdicts follow a draft robots.txt, not the one that the site serves.'] : []),
  // Pass false for `hasDraft`, because the preceding caveat covers a draft from any source.
  ...getStagingNotes(audit.site.settings, false),
];
