import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { CrawlsightError } from '../src/core/model/crawlsight-error.ts';
import { findBrowser, INSTALL_HINT } from '../src/node/browser/find-browser.ts';
import { getBrowser } from '../src/node/browser/get-browser.ts';

/** Returns true for the root user on Debian. Ubuntu is excluded because its `chromium` package only installs a snap. */
function isRootOnDebian(): boolean {
  const osReleasePath = '/etc/os-release';
  return (
    process.getuid?.() === 0 &&
    existsSync(osReleasePath) &&
    parseEnv(readFileSync(osReleasePath, 'utf8')).ID === 'debian'
  );
}

function installDebianPackage(): string {
  console.error("No Chrome, Chromium or Edge was found. Installing Debian's chromium package.");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const runAptGet = (...args: string[]) => spawnSync('apt-get', args, { env, stdio: ['ignore', 2, 2] });
  // Ignore the exit status: one unreachable third-party source fails the update, but Debian's packages remain
  // installable.
  runAptGet('update', '-qq');
  runAptGet('install', '-qq', '--yes', '--no-install-recommends', 'chromium');
  const executablePath = findBrowser();
  if (!executablePath) throw new CrawlsightError(`apt-get could not install chromium. ${INSTALL_HINT}`);
  return executablePath;
}

/** Returns a browser's executable for development. As root on Debian, a missing one is installed with apt-get. */
export async function ensureBrowser(): Promise<string> {
  return findBrowser() ?? (isRootOnDebian() ? installDebianPackage() : getBrowser());
}
