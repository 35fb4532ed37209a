import { useEffect, useRef, useState } from 'preact/hooks';
import { useRuns } from '../history/use-runs.ts';
import type { ReportState } from '../report-state.ts';
import type { ViewCounts } from './view-counts.ts';

/** The minimum interval between two updates during a crawl, which is 5 s at 10,000 pages. */
const THROTTLE_MS_PER_PAGE = 0.5;
const IDLE_TIMEOUT_MS = 1000;

/** Returns the sidebar's counts by view ID. They are computed when the browser is idle, so they delay no paint. */
export function useViewCounts(report: ReportState): ViewCounts {
  const [auditCounts, setAuditCounts] = useState<ViewCounts>({});
  const lastUpdateTime = useRef(-Infinity);
  const runs = useRuns(report.reportError, report.runId.value);
  const storedRun = report.storedRun.value;
  useEffect(() => {
    async function updateCounts(): Promise<void> {
      const { getViewCounts } = await import('./view-counts.ts');
      const audit = report.audit.peek();
      lastUpdateTime.current = performance.now();
      setAuditCounts(audit ? getViewCounts(audit) : {});
    }
    const intervalMs = storedRun?.run.stopReason === null ? storedRun.site.pages.size * THROTTLE_MS_PER_PAGE : 0;
    const timer = setTimeout(
      () => requestIdleCallback(() => void updateCounts().catch(report.reportError), { timeout: IDLE_TIMEOUT_MS }),
      Math.max(0, lastUpdateTime.current + intervalMs - performance.now()),
    );
    return () => clearTimeout(timer);
  }, [storedRun, report.bot.value, report.appliedDraft.value]);
  return runs?.length ? { ...auditCounts, history: [runs.length, 'stored crawl'] } : auditCounts;
}
