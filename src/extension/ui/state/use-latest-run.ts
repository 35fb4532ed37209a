import { useEffect, useMemo } from 'preact/hooks';
import { RunWatcher } from './run-watcher.ts';

/**
 * Watches the latest crawl of the host of `url` while the component is mounted. Changes to `url` after the first render
 * are ignored.
 */
export function useLatestRun(url: string): RunWatcher {
  const watcher = useMemo(() => new RunWatcher(), []);
  useEffect(() => {
    void watcher.watchLatestRun(url);
    return () => watcher.close();
  }, []);
  return watcher;
}
