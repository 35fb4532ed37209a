import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../../core/model/run.ts';
import { describeRun } from '../../../core/presentation/run-status.ts';

export function RunProgress({ run }: { run: Run }): JSX.Element {
  const isRunning = run.stopReason === null;
  const [, setTick] = useState(0);
  // Re-render every second, because no storage update occurs while a wait countdown is displayed.
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setTick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  const { fetchedCount, queuedCount } = run.progress;
  const statusText = describeRun(run, Date.now());
  return (
    <>
      {isRunning && (
        <progress aria-label="Pages fetched" value={fetchedCount} max={Math.max(1, fetchedCount + queuedCount)} />
      )}
      <div>
        {isRunning && <p>{statusText}</p>}
        {/* Announce only the stop reason to screen readers, not each progress update. */}
        <p role="status">{isRunning ? null : statusText}</p>
      </div>
    </>
  );
}
