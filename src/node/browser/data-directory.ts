import { homedir } from 'node:os';
import { join } from 'node:path';

/** Returns the directory that stores the browser profile and any downloaded browser. */
export function getDataDirectory(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (XDG_DATA_HOME) return join(XDG_DATA_HOME, 'crawlsight');
  if (process.platform === 'win32') return join(LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'Crawlsight');
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Crawlsight');
  return join(homedir(), '.local/share/crawlsight');
}

/**
 * Returns a data directory that `executablePath` can access. A snap cannot access hidden directories in the home
 * directory.
 */
export function getBrowserDataDirectory(executablePath: string): string {
  return executablePath === '/snap/bin/chromium'
    ? join(homedir(), 'snap/chromium/common/crawlsight')
    : getDataDirectory();
}
