import type { HostCommand, PageEnvironment, PageMessage } from '../../messages/render-protocol.ts';
import { FROM_PAGE_EVENT, TO_PAGE_EVENT } from '../frames.ts';

export interface StartCommand {
  type: 'start';
  url: string;
  html: string;
  environment: PageEnvironment;
}

export type PageCommand = StartCommand | Extract<HostCommand, { type: 'reply' }>;

export interface PageChannel {
  postMessage(message: PageMessage): void;
  /** Sends the message that `createMessage` returns, and resolves with the background script's reply. */
  callBackground<Reply>(createMessage: (callId: number) => PageMessage): Promise<Reply>;
}

/** Connects to the host's content script through `frameElement`, whose listeners `document.open` does not remove. */
export function openPageChannel(frameElement: Element, onStart: (command: StartCommand) => void): PageChannel {
  // Read now, because a page may replace these globals with polyfills.
  const { CustomEvent, Promise } = window;
  const resolversByCallId = new Map<number, (reply: never) => void>();
  let lastCallId = 0;

  frameElement.addEventListener(TO_PAGE_EVENT, (event) => {
    const command = (event as CustomEvent<PageCommand>).detail;
    if (command.type === 'start') return onStart(command);
    resolversByCallId.get(command.callId)?.(command.value as never);
    resolversByCallId.delete(command.callId);
  });
  const postMessage = (message: PageMessage): void =>
    void frameElement.dispatchEvent(new CustomEvent(FROM_PAGE_EVENT, { detail: message }));

  return {
    postMessage,
    callBackground: (createMessage) =>
      new Promise((resolve) => {
        resolversByCallId.set(++lastCallId, resolve);
        postMessage(createMessage(lastCallId));
      }),
  };
}
