import type { DraftComparison } from '../../../../core/compare/draft/draft-comparer.ts';
import type { DiffRow } from '../../../../core/compare/draft/line-diff.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import type { Diagnostic } from '../../../../core/verdict/robots-diagnostics/diagnostic.ts';

/**
 * A message from the robots.txt tester to its worker. A `job` supersedes the previous job; `urls` and `live` apply
 * until they are sent again.
 */
export type TesterWorkerRequest =
  | { type: 'urls'; urls: string[] }
  | { type: 'live'; liveRobots: RobotsRecord }
  | { type: 'job'; id: number; draft: string | null; botId: string };

export type TesterWorkerResponse = { id: number } & (
  | { type: 'problems'; diagnostics: Diagnostic[] }
  | { type: 'comparison'; comparison: DraftComparison }
  | { type: 'diff'; diff: DiffRow[] }
);
