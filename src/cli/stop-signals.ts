import { constants } from 'node:os';
import type { StopReason } from '../core/model/run.ts';
import { printWarning } from './terminal.ts';

/** npm and npx forward SIGINT, so one Ctrl+C is received twice. The second signal must not discard a crawl. */
const SIGNAL_COUNT_TO_QUIT = 3;

let controller: AbortController | undefined;
let signalCount = 0;

function handleSignal(signalName: NodeJS.Signals): void {
  controller!.abort({ cause: 'stopped' } satisfies StopReason);
  // Exit with 128 + the signal number, so that a supervisor can distinguish termination from normal completion.
  if (signalName !== 'SIGINT') process.once('exit', () => (process.exitCode = 128 + constants.signals[signalName]));
  // Do not count SIGHUP: a closing terminal and its shell each send it, and neither is a request to quit without
  // saving.
  if (signalName === 'SIGHUP') return;
  signalCount++;
  if (signalCount === SIGNAL_COUNT_TO_QUIT - 1) printWarning('Stopping. Press Ctrl+C again to quit without saving.');
  if (signalCount === SIGNAL_COUNT_TO_QUIT) {
    process.off(signalName, handleSignal);
    process.kill(process.pid, signalName);
  }
}

/**
 * For the rest of the process, SIGINT, SIGTERM and SIGHUP abort the returned signal instead of terminating it, so
 * that the command still saves its files and prints its report.
 */
export function interceptStopSignals(): AbortSignal {
  if (!controller) {
    controller = new AbortController();
    for (const signalName of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signalName, handleSignal);
  }
  return controller.signal;
}
