import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/**
 * Runs its arguments, and terminates their process group when standard input closes. That stops the workers of
 * `php -S`, which outlive their parent, and also applies when the test process is killed.
 */
const SUPERVISOR_SCRIPT = 'exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@"';

export interface ServerProcess extends AsyncDisposable {
  /** The part of the server's log that matched `readyPattern`. */
  readyText: string;
}

/** Starts `command`, and resolves when a line of its standard error matches `readyPattern`. */
export async function startServerProcess(
  command: string[],
  readyPattern: RegExp,
  environment: NodeJS.ProcessEnv = {},
): Promise<ServerProcess> {
  const child = spawn('sh', ['-c', SUPERVISOR_SCRIPT, 'sh', ...command], {
    detached: true,
    env: { ...process.env, ...environment },
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const closePromise = once(child, 'close');
  const logLines = [];
  for await (const line of createInterface(child.stderr)) {
    const readyText = readyPattern.exec(line)?.[0];
    if (!readyText) {
      logLines.push(line);
      continue;
    }
    // The server blocks if its log is not drained. Leaving the loop pauses the stream, so resume it afterwards.
    setImmediate(() => child.stderr.resume());
    return {
      readyText,
      async [Symbol.asyncDispose]() {
        child.stdin.end();
        await closePromise;
      },
    };
  }
  throw new Error(`${command[0]} exited before it logged ${readyPattern}:\n${logLines.join('\n')}`);
}
