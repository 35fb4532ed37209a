import { useMemo } from 'preact/hooks';
import type { Run } from '../../../../core/model/run.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { readRun, type StoredRun } from '../../../storage/runs.ts';
import { useAsyncValue } from '../../components/use-async-value.ts';
import { getCachedAudit } from '../audit-cache.ts';
import type { ReportState } from '../report-state.ts';
import type { ComparedRun } from './change-row.tsx';

/** Caches the last run read, because the Overview and Changes views load the same run each time they are mounted. */
let cachedRun: StoredRun | null = null;

async function readCachedRun({ id, stopReason, updatedAt }: Run): Promise<StoredRun | null> {
  if (stopReason && cachedRun?.run.stopReason && cachedRun.run.id === id && cachedRun.run.updatedAt === updatedAt)
    return cachedRun;
  return (cachedRun = await readRun(id));
}

/**
 * Returns `run` with its audit, or null while it is loading. The audit uses the run's own robots.txt and ignores the
 * draft.
 */
export function useComparedRun(report: ReportState, run: Run, bot: BotProfile = report.bot.value): ComparedRun | null {
  const isDisplayed = run.id === report.runId.value;
  const cacheKey = isDisplayed ? '' : `${run.id} ${run.stopReason && run.updatedAt}`;
  const loadResult = useAsyncValue(cacheKey, async () => (isDisplayed ? null : readCachedRun(run)));
  if (loadResult && 'error' in loadResult) throw new Error(loadResult.error);
  const storedRun = isDisplayed ? report.storedRun.value : loadResult?.value;
  return useMemo(
    () => (storedRun?.run.id === run.id ? { runId: run.id, audit: getCachedAudit(storedRun, bot), isDisplayed } : null),
    [storedRun, bot, run.id],
  );
}
