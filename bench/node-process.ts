import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { getMedian } from './measure.ts';

export const BUILT_CLI_PATH = join(import.meta.dirname, '../dist/cli/crawlsight.js');

export interface ProcessCost {
  ms: number;
  peakMb: number;
}

/** A preload module that prints /proc/self/status on exit. `maxRSS` would include the memory of the parent process. */
const PEAK_MEMORY_HOOK_URL = `data:text/javascript,
  const fs = process.getBuiltinModule('fs');
  if (process.getBuiltinModule('worker_threads').isMainThread)
    process.on('exit', () => fs.writeSync(2, fs.readFileSync('/proc/self/status')));`;

/** Returns the duration and peak memory of a Node process that is run with `args`. Linux only. */
export async function measureProcessCost(...args: string[]): Promise<ProcessCost> {
  const startTime = performance.now();
  const child = spawn(process.execPath, ['--import', PEAK_MEMORY_HOOK_URL, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  const ms = performance.now() - startTime;
  if (exitCode !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return { ms, peakMb: Number(/VmHWM:\s*(\d+)/.exec(stderr)![1]) / 1024 };
}

/** Runs `samplers` like `measureInterleavedMedians`, and returns the median duration and peak memory of each. */
export async function measureInterleavedCosts(
  roundCount: number,
  samplers: (() => Promise<ProcessCost>)[],
): Promise<ProcessCost[]> {
  const samples = samplers.map((): ProcessCost[] => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, takeSample] of samplers.entries()) samples[index].push(await takeSample());
  }
  return samples.map((costs) => ({
    ms: getMedian(costs.map(({ ms }) => ms)),
    peakMb: getMedian(costs.map(({ peakMb }) => peakMb)),
  }));
}
