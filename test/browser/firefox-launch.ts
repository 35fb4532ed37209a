import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, launch } from 'puppeteer-core';

/**
 * The path of the Firefox executable. `FIREFOX_PATH` is used even if the file does not exist, so that a wrong path
 * fails the tests instead of skipping them.
 */
export const firefoxPath =
  process.env.FIREFOX_PATH ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => [join(directory, 'firefox-esr'), join(directory, 'firefox')])
    .concat('/Applications/Firefox.app/Contents/MacOS/firefox')
    .find(existsSync);

/** The hostnames that resolve to the loopback servers. Firefox does not support wildcards in this preference. */
const LOOPBACK_HOSTNAMES = ['inside.site.test', 'a.test', 'b.test', 'www.a.test', 'inside-200.test', 'inside-302.test'];

/**
 * Preferences that disable DNS for all other hostnames, so that Firefox's built-in services cannot reach the network.
 */
const LOOPBACK_ONLY_PREFS = {
  'network.dns.disabled': true,
  'network.dns.localDomains': LOOPBACK_HOSTNAMES.join(','),
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'dom.push.connection.enabled': false,
};

export interface FirefoxOptions {
  /** A profile directory that persists after the browser exits, for restart tests. */
  userDataDir?: string;
  prefs?: Record<string, unknown>;
}

export const startFirefox = ({ userDataDir, prefs }: FirefoxOptions = {}): Promise<Browser> =>
  launch({
    browser: 'firefox',
    executablePath: firefoxPath,
    userDataDir,
    defaultViewport: null,
    timeout: 90_000,
    args: ['--remote-allow-system-access', '--width=1280', '--height=900'],
    extraPrefsFirefox: { ...LOOPBACK_ONLY_PREFS, ...prefs },
  });

/**
 * Returns a function that evaluates an expression in Firefox's chrome window, which has access to the toolbar and the
 * add-on state. The result must be JSON-serializable.
 */
export async function createChromeScopeEvaluator(browser: Browser) {
  const sendCommand = async (method: string, params: object) => (await browser.connection.send(method, params)).result;
  const { contexts } = await sendCommand('browsingContext.getTree', { 'moz:scope': 'chrome' });
  return async <Result = unknown>(expression: string): Promise<Result> => {
    const { result, exceptionDetails } = await sendCommand('script.evaluate', {
      expression: `(async () => JSON.stringify((await (${expression})) ?? null))()`,
      target: { context: contexts[0].context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return JSON.parse(result.value);
  };
}
