import { execFile } from 'node:child_process';
import { cp, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { getCachedBuild } from './build-cache.ts';
import { CMS_PACKAGES, getCmsPackageVersions } from './debian-packages.ts';
import type { RealSite } from './real-site.ts';
import { startServerProcess } from './server-process.ts';

export interface PhpSite extends RealSite {
  /** The document root: a temporary copy of the installed site, which `close` deletes. */
  directory: string;
}

/** Runs `php` with `args`, and writes `input` to its standard input. */
export async function runPhp(args: string[], environment: NodeJS.ProcessEnv, input = ''): Promise<void> {
  const execution = promisify(execFile)('php', args, { env: { ...process.env, ...environment } });
  execution.child.stdin?.end(input);
  await execution;
}

/** Returns a temporary copy of the site that `install` makes from the directory `appName`. `stack` deletes it. */
export async function copyInstalledSite(
  stack: AsyncDisposableStack,
  appName: string,
  install: (directory: string) => Promise<void>,
): Promise<string> {
  const packageVersions = getCmsPackageVersions();
  if (!packageVersions) throw new Error(`${appName} requires these Debian packages: ${CMS_PACKAGES.join(' ')}`);
  const installedDirectory = await getCachedBuild(appName, packageVersions, install);
  const { path } = stack.use(await mkdtempDisposable(join(tmpdir(), `crawlsight-${appName}-`)));
  await cp(installedDirectory, path, { recursive: true, verbatimSymlinks: true });
  return path;
}

/** Serves `directory` through its `router.php`, and returns the origin. `stack` stops the server. */
export async function startPhpServer(
  stack: AsyncDisposableStack,
  directory: string,
  environment: NodeJS.ProcessEnv = {},
): Promise<string> {
  // An edited configuration file must apply to the next request.
  const options = ['-q', '-d', 'opcache.revalidate_freq=0', '-d', 'allow_url_fopen=0'];
  const server = await startServerProcess(
    ['php', ...options, '-S', '127.0.0.1:0', '-t', directory, join(directory, 'router.php')],
    /http:\/\/127\.0\.0\.1:\d+/,
    { PHP_CLI_SERVER_WORKERS: '4', ...environment },
  );
  return stack.use(server).readyText;
}

/** Moves the resources of `stack` to the returned site. */
export function createPhpSite(stack: AsyncDisposableStack, origin: string, directory: string): PhpSite {
  const resources = stack.move();
  const close = () => resources.disposeAsync();
  return { origin, directory, close, [Symbol.asyncDispose]: close };
}
