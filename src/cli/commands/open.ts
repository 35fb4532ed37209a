import { parseStartUrl } from '../../api/resolve-settings.ts';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { getBrowserDataDirectory } from '../../node/browser/data-directory.ts';
import { formatManualInstallSteps, hasDisplay } from '../../node/browser/display.ts';
import { getExtensionDirectory } from '../../node/browser/extension-directory.ts';
import { getBrowser } from '../../node/browser/get-browser.ts';
import { closeBrowserWindow, openBrowserWindow } from '../../node/browser/open-window.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Opens a separate browser with the extension loaded, and resolves when that browser has closed. */
export async function runOpenCommand(urlArgument?: string): Promise<void> {
  const url = urlArgument ? parseStartUrl(urlArgument) : null;
  const extensionDirectory = getExtensionDirectory();
  if (!hasDisplay()) {
    throw new CrawlsightError(
      'There is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are unset). ' +
        `"crawlsight check URL" and "crawlsight crawl URL" need none.\n${formatManualInstallSteps(extensionDirectory)}`,
    );
  }
  const executablePath = await getBrowser();
  const dataDirectory = getBrowserDataDirectory(executablePath);
  const browser = await openBrowserWindow({ executablePath, extensionDirectory, dataDirectory, url });

  const shutdown = Promise.withResolvers<unknown>();
  browser.once('disconnected', shutdown.resolve);
  for (const signal of STOP_SIGNALS) process.on(signal, shutdown.resolve);
  console.log(`Click the Crawlsight icon in the toolbar, on any page. Its data is kept in ${dataDirectory}`);
  console.log('Close the browser or press Ctrl+C to finish.');
  await shutdown.promise;
  await closeBrowserWindow(browser);
  for (const signal of STOP_SIGNALS) process.off(signal, shutdown.resolve);
}
