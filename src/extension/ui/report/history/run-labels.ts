import type { Run, StopReason } from '../../../../core/model/run.ts';

const STOP_CAUSE_LABELS: Record<StopReason['cause'], string> = {
  finished: 'Finished',
  budget: 'Reached its limit',
  stopped: 'Stopped',
  paused: 'Paused',
  interrupted: 'Interrupted',
  offline: 'No connection',
  withheld: 'No site access',
  'disk-full': 'Disk full',
  challenged: 'Blocked by the site',
  'long-wait': 'Asked to wait',
  'left-site': 'Left the site',
  'needs-password': 'Needs a password',
  fault: 'Failed',
};

export const getRunStateLabel = ({ stopReason }: Run): string =>
  stopReason ? STOP_CAUSE_LABELS[stopReason.cause] : 'Running';

export const getRunTypeLabel = ({ settings: { mode, recrawl } }: Run): string =>
  mode === 'list' ? 'List' : recrawl?.isQuick ? 'Quick re-crawl' : 'Crawl';

export const formatStorageSize = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export const formatRunsSize = (runs: Run[]): string =>
  formatStorageSize(runs.reduce((sum, run) => sum + (run.storedBytes ?? 0), 0));
