import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';

export const INSTALL_HINT = 'Install Chrome, Chromium or Edge, or set CHROME_PATH to its executable.';

const LINUX_COMMANDS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const MAC_APPLICATIONS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_EXECUTABLES = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** Returns the default install paths of Chrome, Chromium and Edge on `platform`, in that order of preference. */
export function getDefaultBrowserPaths(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform === 'darwin') {
    const directories = ['/Applications', posix.join(env.HOME ?? homedir(), 'Applications')];
    return MAC_APPLICATIONS.flatMap((name) =>
      directories.map((directory) => `${directory}/${name}.app/Contents/MacOS/${name}`),
    );
  }
  if (platform === 'win32') {
    const directories = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter(
      (path) => path !== undefined,
    );
    return WINDOWS_EXECUTABLES.flatMap((relativePath) =>
      directories.map((directory) => win32.join(directory, relativePath)),
    );
  }
  const directories = (env.PATH ?? '').split(':').filter((directory) => posix.isAbsolute(directory));
  return LINUX_COMMANDS.flatMap((command) => directories.map((directory) => posix.join(directory, command)));
}

function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Returns `CHROME_PATH` if set, else the path of an installed Chrome, Chromium or Edge, else null. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env): string | null {
  const configuredPath = env.CHROME_PATH;
  if (!configuredPath) return getDefaultBrowserPaths(process.platform, env).find(isExecutableFile) ?? null;
  if (isExecutableFile(configuredPath)) return configuredPath;
  throw new CrawlsightError(
    `CHROME_PATH is ${JSON.stringify(configuredPath)}, which is not an executable file. Set it to the path of Chrome, Chromium or Edge, or unset it.`,
  );
}
