import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { cp, mkdir, mkdtempDisposable, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isInstallRequired, runNpm } from '../../scripts/project.ts';

const PACKAGE_DIRECTORY = import.meta.dirname;
const CACHE_DIRECTORY = join(PACKAGE_DIRECTORY, '.cache');

/** The environment of every build and server process. It disables the requests that Next.js sends to other hosts. */
export const OFFLINE_ENVIRONMENT = {
  ...process.env,
  NODE_ENV: 'production',
  NEXT_TELEMETRY_DISABLED: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
};

/** Installs this package's dependencies if necessary, and returns the absolute path of `path` in `node_modules`. */
export function resolveInstalledFile(path: string): string {
  if (isInstallRequired(PACKAGE_DIRECTORY)) runNpm('ci --ignore-scripts --no-audit --no-fund', PACKAGE_DIRECTORY);
  return join(PACKAGE_DIRECTORY, 'node_modules', path);
}

function hashBuildInputs(sourceDirectory: string, dependencyVersions: string): string {
  const sourcePaths = globSync('**/*.*', { cwd: sourceDirectory }).sort();
  const sources = sourcePaths.map((path) => [path, readFileSync(join(sourceDirectory, path), 'utf8')]);
  return hash('sha256', JSON.stringify([dependencyVersions, sources])).slice(0, 12);
}

/**
 * Calls `build` on a copy of the directory `appName`, and returns the path of that copy. The copy is reused until a
 * source file or `dependencyVersions` changes.
 */
export async function getCachedBuild(
  appName: string,
  dependencyVersions: string,
  build: (directory: string) => Promise<unknown>,
): Promise<string> {
  const sourceDirectory = join(PACKAGE_DIRECTORY, appName);
  const buildDirectory = join(CACHE_DIRECTORY, `${appName}-${hashBuildInputs(sourceDirectory, dependencyVersions)}`);
  if (existsSync(buildDirectory)) return buildDirectory;

  // Build in a temporary directory and rename it, so that an interrupted build is never reused.
  await mkdir(CACHE_DIRECTORY, { recursive: true });
  await using temporaryDirectory = await mkdtempDisposable(join(CACHE_DIRECTORY, 'building-'));
  await cp(sourceDirectory, temporaryDirectory.path, { recursive: true });
  await build(temporaryDirectory.path);
  await rename(temporaryDirectory.path, buildDirectory).catch((error) => {
    // Another process may have completed the same build first.
    if (!existsSync(buildDirectory)) throw error;
  });
  return buildDirectory;
}

/** Returns the directory in which `node <toolPath> build` has built the npm application `appName`. */
export function buildApp(appName: string, toolPath: string): Promise<string> {
  return getCachedBuild(appName, readFileSync(join(PACKAGE_DIRECTORY, 'package-lock.json'), 'utf8'), (cwd) =>
    promisify(execFile)(process.execPath, [toolPath, 'build'], { cwd, env: OFFLINE_ENVIRONMENT }),
  );
}
