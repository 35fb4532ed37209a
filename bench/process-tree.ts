import { globSync, readFileSync } from 'node:fs';

/** Returns the text of a file in `/proc`, or an empty string if its process has exited. */
function readProcessFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return '';
    throw error;
  }
}

/**
 * Returns the proportional set size of process `rootPid` and all its descendants, in MB. Unlike a sum of resident
 * sizes, it counts shared memory once. Linux only.
 */
export function readProcessTreeMb(rootPid: number): number {
  const pidsByParent = Map.groupBy(globSync('[0-9]*', { cwd: '/proc' }).map(Number), (pid) =>
    Number(/^PPid:\s*(\d+)/m.exec(readProcessFile(`/proc/${pid}/status`))?.[1]),
  );
  const readKilobytes = (pid: number) =>
    Number(/^Pss:\s*(\d+)/m.exec(readProcessFile(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0);
  const sumKilobytes = (pid: number): number =>
    (pidsByParent.get(pid) ?? []).reduce((sum, childPid) => sum + sumKilobytes(childPid), readKilobytes(pid));
  return sumKilobytes(rootPid) / 1024;
}
