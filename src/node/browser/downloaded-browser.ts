import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { getDataDirectory } from './data-directory.ts';

export const getDownloadDirectory = (): string => join(getDataDirectory(), 'browsers');

/** Returns the path of a browser that `crawlsight open` has downloaded, or null. */
export async function findDownloadedBrowser(): Promise<string | null> {
  const { getInstalledBrowsers } = await import('@puppeteer/browsers');
  const downloads = await getInstalledBrowsers({ cacheDir: getDownloadDirectory() });
  return downloads.find(({ executablePath }) => existsSync(executablePath))?.executablePath ?? null;
}
