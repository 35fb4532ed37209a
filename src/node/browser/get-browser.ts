import { Browser, BrowserTag, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { findDownloadedBrowser, getDownloadDirectory } from './downloaded-browser.ts';
import { findBrowser, INSTALL_HINT } from './find-browser.ts';

async function downloadChromeForTesting(cacheDir: string): Promise<string> {
  console.error(`No Chrome, Chromium or Edge was found. Downloading Chrome for Testing to ${cacheDir}.`);
  const platform = detectBrowserPlatform();
  if (!platform) throw new CrawlsightError(`Chrome for Testing is not available for this platform. ${INSTALL_HINT}`);
  try {
    const browser = Browser.CHROME;
    const buildId = await resolveBuildId(browser, platform, BrowserTag.STABLE);
    const downloadProgressCallback = process.stderr.isTTY ? 'default' : undefined;
    return (await install({ browser, buildId, cacheDir, downloadProgressCallback })).executablePath;
  } catch (cause) {
    const detail = Error.isError(cause) ? cause.message : String(cause);
    throw new CrawlsightError(`Could not download Chrome for Testing (${detail}). ${INSTALL_HINT}`, { cause });
  }
}

/** Returns the path of a browser executable. If none is found, installs one and reports that on standard error. */
export async function getBrowser(): Promise<string> {
  return findBrowser() ?? (await findDownloadedBrowser()) ?? downloadChromeForTesting(getDownloadDirectory());
}
