// This module runs before any package is installed, so it imports only Node built-in modules.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CrawlsightError } from '../src/core/model/crawlsight-error.ts';

export const PROJECT_ROOT = resolve(import.meta.dirname, '..');

const SOURCE_GLOBS = [
  '{src,public}/**',
  'docs/privacy.md',
  'LICENSE',
  'manifest.json',
  'package*.json',
  'tsconfig.json',
  'vite.config.ts',
  'scripts/licence-notices.ts',
];
const OUTPUT_PATHS = ['dist/chrome/manifest.json', 'dist/firefox/manifest.json', 'dist/cli/crawlsight.js'];

const readLockedPackages = (lockFile: string): Record<string, { version: string; optional?: boolean }> =>
  JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/**
 * Returns true if a package in the lock file is missing from `node_modules` or has another version. Returns false for a
 * symlinked `node_modules`, which is managed externally.
 */
export function isInstallRequired(directory: string): boolean {
  if (lstatSync(join(directory, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const hiddenLockFile = join(directory, 'node_modules/.package-lock.json');
  if (!existsSync(hiddenLockFile)) return true;
  const installedPackages = readLockedPackages(hiddenLockFile);
  return Object.entries(readLockedPackages(join(directory, 'package-lock.json'))).some(
    ([path, { version, optional }]) => path !== '' && !optional && installedPackages[path]?.version !== version,
  );
}

/**
 * Returns true if a build output is missing or older than a source. Directories count as sources, so that a deleted
 * file is detected.
 */
export function isBuildRequired(directory: string): boolean {
  const getModifiedTime = (path: string) => statSync(join(directory, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtAt = Math.min(...OUTPUT_PATHS.map(getModifiedTime));
  return globSync(SOURCE_GLOBS, { cwd: directory }).some((path) => getModifiedTime(path) > builtAt);
}

/**
 * Runs `npm <command>` in `directory` with stdout redirected to stderr, so that the output of `npm pack --json` stays
 * valid. Uses a shell to resolve `npm.cmd` on Windows.
 */
export function runNpm(command: string, directory = PROJECT_ROOT): void {
  const { status: exitCode } = spawnSync(`npm ${command}`, { cwd: directory, shell: true, stdio: ['ignore', 2, 2] });
  if (exitCode !== 0) throw new CrawlsightError(`"npm ${command}" failed: its message is above.`);
}

export function installAndBuildProject(): void {
  if (isInstallRequired(PROJECT_ROOT)) {
    console.error('Installing packages.');
    // Skip lifecycle scripts, because `prepare` would call this function recursively. Override the `--global` flag that
    // a global install from git passes on.
    runNpm('ci --include=dev --ignore-scripts --global=false --no-audit --no-fund');
  }
  if (isBuildRequired(PROJECT_ROOT)) {
    console.error('Building.');
    runNpm('run --silent build');
  }
}

/** Runs `script` in a Node child process with inherited stdio, and sets `process.exitCode` to the child's exit code. */
export async function runNode(script: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const child = spawn(process.execPath, [join(PROJECT_ROOT, script), ...args], {
    cwd: PROJECT_ROOT,
    env: { ...process.env, ...env },
    stdio: 'inherit',
  });
  // Forward signals to the child, so that this process exits only after the child has shut down.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [exitCode] = await once(child, 'exit');
  process.exitCode = exitCode ?? 1;
}

/** Runs `main`. On a `CliError`, prints the message without a stack trace and sets exit code 2. */
export async function runScriptMain(main: () => void | Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof CrawlsightError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
