import { batch } from '@preact/signals';
import browser from 'webextension-polyfill';
import { applyCheckRecord } from '../../../core/model/check-record.ts';
import type { Site } from '../../../core/model/site.ts';
import { CHECK_PORT_NAME, type CheckEvent, type CheckRequest } from '../../messages/protocol.ts';

export interface CheckConnection {
  postRequest(request: CheckRequest): void;
  /** An open connection keeps the background worker running. `onDisconnect` is not called. */
  close(): void;
}

interface CheckConnectionOptions {
  isPublicOnly: boolean;
  /** Called after the event's record, if any, has been added to the site. */
  onEvent: (event: CheckEvent) => void;
  /** Called if the browser terminates the background worker. */
  onDisconnect: () => void;
}

/** Starts a check of the start URL of `site` in the background worker, up to its verdict, and fills `site`. */
export function openCheckConnection(site: Site, options: CheckConnectionOptions): CheckConnection {
  const { isPublicOnly, onEvent, onDisconnect } = options;
  const port = browser.runtime.connect({ name: CHECK_PORT_NAME });
  port.onMessage.addListener((message) => {
    const event = message as CheckEvent;
    if (event.type === 'record') applyCheckRecord(site, event.checkRecord);
    batch(() => onEvent(event));
  });
  port.onDisconnect.addListener(onDisconnect);
  const postRequest = (request: CheckRequest): void => port.postMessage(request);
  postRequest({ type: 'check', settings: site.settings, isVerdictOnly: true, isPublicOnly });
  return { postRequest, close: () => port.disconnect() };
}
