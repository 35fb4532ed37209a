import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../../../core/model/run.ts';
import { RUN_CHANNEL_NAME } from '../../../messages/protocol.ts';
import { listRuns } from '../../../storage/runs.ts';
import { applyUnsavedStopReason } from '../../../storage/unsaved-stop-reasons.ts';

const REFRESH_DELAY_MS = 250;

/** Returns all stored runs, newest first, and reloads them when a run changes. Returns null until they are loaded. */
export function useRuns(onError: (error: unknown) => void, displayedRunId: string | null = null): Run[] | null {
  const [runs, setRuns] = useState<Run[] | null>(null);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function loadRuns(): void {
      timer = undefined;
      listRuns()
        .then((storedRuns) => Promise.all(storedRuns.map(applyUnsavedStopReason)))
        .then(setRuns, onError);
    }
    const channel = new BroadcastChannel(RUN_CHANNEL_NAME);
    channel.addEventListener('message', () => (timer ??= setTimeout(loadRuns, REFRESH_DELAY_MS)));
    loadRuns();
    return () => {
      channel.close();
      clearTimeout(timer);
    };
  }, [displayedRunId]);
  return runs;
}
