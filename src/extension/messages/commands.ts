import browser, { type Runtime } from 'webextension-polyfill';
import type { BackgroundCommands, TabCommands } from './protocol.ts';

type CommandTable<T> = Record<keyof T, [unknown, unknown]>;
type CommandResponse = { value: unknown } | { error: string };
type CommandHandlers<T extends CommandTable<T>> = {
  [Name in keyof T]: (argument: T[Name][0], sender: Runtime.MessageSender) => Promise<T[Name][1]>;
};

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function unwrapResponse<Value>(pendingResponse: Promise<unknown>): Promise<Value> {
  const response = (await pendingResponse) as CommandResponse | undefined;
  if (!response || 'error' in response) throw new Error(response?.error ?? 'Crawlsight did not respond.');
  return response.value as Value;
}

/** Sends command `name` to the background script. Rejects with a user-facing error message. */
export const sendCommand = <Name extends keyof BackgroundCommands>(
  name: Name,
  argument: BackgroundCommands[Name][0],
): Promise<BackgroundCommands[Name][1]> => unwrapResponse(browser.runtime.sendMessage({ name, argument }));

/**
 * Injects the content script into the top frame of `tabId` and sends it command `name`. Rejects if the browser forbids
 * injection.
 */
export async function sendTabCommand<Name extends keyof TabCommands>(
  tabId: number,
  name: Name,
  argument: TabCommands[Name][0],
): Promise<TabCommands[Name][1]> {
  await browser.scripting.executeScript({
    target: { tabId },
    files: ['/src/extension/content/main.js'],
    injectImmediately: true,
  });
  return sendCommandIfInjected(tabId, name, argument);
}

/** Sends a command to the content script of `tabId`. Rejects if the script has not been injected. */
export const sendCommandIfInjected = <Name extends keyof TabCommands>(
  tabId: number,
  name: Name,
  argument: TabCommands[Name][0],
): Promise<TabCommands[Name][1]> => unwrapResponse(browser.tabs.sendMessage(tabId, { name, argument }, { frameId: 0 }));

/**
 * Returns true if `sender` is one of the extension's pages. Content scripts share a process with web pages, so they
 * must not trigger background requests.
 */
export const isExtensionPage = (sender: Runtime.MessageSender | undefined): boolean =>
  sender?.id === browser.runtime.id && sender.url?.startsWith(browser.runtime.getURL('')) === true;

export function registerCommandHandlers<T extends CommandTable<T>>(
  handlers: CommandHandlers<T>,
  isSenderAllowed: (sender: Runtime.MessageSender) => boolean,
): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    const { name, argument } = message as { name: keyof T; argument: never };
    if (!isSenderAllowed(sender) || !Object.hasOwn(handlers, name)) return undefined;
    return handlers[name](argument, sender).then(
      (value): CommandResponse => ({ value }),
      (error: unknown): CommandResponse => ({ error: getErrorMessage(error) }),
    );
  });
}
