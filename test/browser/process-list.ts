// Linux only.
import { globSync, readFileSync } from 'node:fs';

/** Returns the state letter and the parent of process `pid`, or null if it does not exist. */
function readProcessStatus(pid: number): { state: string; parentPid: number } | null {
  try {
    const [state, parentPid] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    return { state: state!, parentPid: Number(parentPid) };
  } catch {
    return null;
  }
}

export const isProcessRunning = (pid: number): boolean => (readProcessStatus(pid)?.state ?? 'Z') !== 'Z';

/** Returns the ids of the descendants of process `rootPid`, each before its own descendants. */
export function findDescendantProcesses(rootPid: number): number[] {
  const pids = globSync('[0-9]*', { cwd: '/proc' }).map(Number);
  const pidsByParent = Map.groupBy(pids, (pid) => readProcessStatus(pid)?.parentPid);
  const listDescendants = (pid: number): number[] =>
    (pidsByParent.get(pid) ?? []).flatMap((childPid) => [childPid, ...listDescendants(childPid)]);
  return listDescendants(rootPid);
}
