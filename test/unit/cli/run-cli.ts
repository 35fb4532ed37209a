import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const MAIN_PATH = join(import.meta.dirname, '../../../src/cli/main.ts');

export const startCli = (args: string[], env = {}): ChildProcessWithoutNullStreams =>
  spawn(process.execPath, [MAIN_PATH, ...args], { env: { ...process.env, ...env } });

export async function waitForProcessResult(child: ChildProcessWithoutNullStreams) {
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status: status as number | null };
}

export function runCli(args: string[], input: string | Uint8Array = '', env = {}) {
  const child = startCli(args, env);
  child.stdin.end(input);
  return waitForProcessResult(child);
}
