import { once } from 'node:events';
import { join } from 'node:path';
import { type Browser, launch } from 'puppeteer-core';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { BROWSER_FLAGS } from './browser-flags.ts';
import { copyExtension, isProfileInUse, prepareProfile } from './profile.ts';

export interface BrowserWindowOptions {
  executablePath: string;
  /** The directory of the built extension. */
  extensionDirectory: string;
  /** The directory for the profile and for the copy of the extension that it loads. */
  dataDirectory: string;
  url: string | null;
}

/** Returns a handler that rethrows a browser or file system error as a `CliError` with `problem` and `hint`. */
const createErrorHandler =
  (problem: string, hint: string) =>
  (cause: Error): never => {
    // Use only the first sentence: the rest of Puppeteer's message is for developers.
    const [detail] = cause.message.trim().split(/(?<=\.) /);
    throw new CrawlsightError(`${problem}: ${detail}\n${hint}`, { cause });
  };

function startBrowser(executablePath: string, profileDirectory: string): Promise<Browser> {
  return launch({
    executablePath,
    headless: false,
    // Branded Chrome ignores --load-extension, and installs extensions only over a pipe. A pipe also opens no port.
    pipe: true,
    // The browser is for interactive use. Puppeteer's default arguments disable security features, and its debugger
    // alters pages.
    ignoreDefaultArgs: true,
    targetFilter: (target) => target.type() === 'browser',
    waitForInitialPage: false,
    args: [
      ...BROWSER_FLAGS,
      '--enable-unsafe-extension-debugging',
      `--user-data-dir=${profileDirectory}`,
      'about:blank',
    ],
    // Puppeteer's signal handlers would kill the browser and lose its unwritten data.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

/** Replaces the blank tab with one for `url`. The site is requested only after the extension has loaded. */
async function replaceBlankTab(browser: Browser, url: string): Promise<void> {
  const session = await browser.target().createCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const blankTarget = targetInfos.find((target) => target.type === 'page' && target.url === 'about:blank');
  await session.send('Target.createTarget', { url });
  if (blankTarget) await session.send('Target.closeTarget', { targetId: blankTarget.targetId });
}

const EXIT_TIMEOUT_MS = 30_000;

/**
 * Closes `browser` and waits for its process to exit. `Browser.close` alone kills a browser that has disconnected, which
 * a quitting browser does before it has saved its profile. Its next start would then report a crash.
 */
export async function closeBrowserWindow(browser: Browser): Promise<void> {
  const browserProcess = browser.process()!;
  if (browserProcess.exitCode === null && browserProcess.signalCode === null) {
    const exit = once(browserProcess, 'exit', { signal: AbortSignal.timeout(EXIT_TIMEOUT_MS) });
    // The request fails if the browser is already quitting.
    if (browser.connected)
      browser
        .target()
        .createCDPSession()
        .then((session) => session.send('Browser.close'))
        .catch(() => {});
    await exit.catch(() => {});
  }
  await browser.close();
}

/** Starts a browser on Crawlsight's own profile, with the extension installed. */
export async function openBrowserWindow({
  executablePath,
  extensionDirectory,
  dataDirectory,
  url,
}: BrowserWindowOptions): Promise<Browser> {
  const profileDirectory = join(dataDirectory, 'profile');
  const extensionCopyDirectory = join(dataDirectory, 'extension');
  if (isProfileInUse(profileDirectory)) {
    throw new CrawlsightError(
      `Crawlsight's browser is already open, on the profile ${profileDirectory}. Use it, or close it first.`,
    );
  }
  const handleWriteError = createErrorHandler(
    `Could not write to ${dataDirectory}`,
    'Set XDG_DATA_HOME to a writable directory.',
  );
  await prepareProfile(profileDirectory).catch(handleWriteError);

  const browser = await startBrowser(executablePath, profileDirectory).catch(
    createErrorHandler(
      `Could not start ${executablePath}`,
      'Check that it runs on this display, or set CHROME_PATH to another browser.',
    ),
  );
  try {
    await copyExtension(extensionDirectory, extensionCopyDirectory).catch(handleWriteError);
    await browser
      .installExtension(extensionCopyDirectory)
      .catch(
        createErrorHandler(
          `${executablePath} did not load the extension`,
          'Update it, or set CHROME_PATH to a newer browser.',
        ),
      );
    if (url) await replaceBlankTab(browser, url);
    return browser;
  } catch (error) {
    await closeBrowserWindow(browser);
    throw error;
  }
}
