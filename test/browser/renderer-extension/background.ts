import browser from 'webextension-polyfill';
import { createBrowserTransport } from '../../../src/extension/background/browser-transport.ts';
import { OffscreenRenderer } from '../../../src/extension/background/render/offscreen-renderer.ts';
import { renderTestPage } from '../render-test-page.ts';

const transport = createBrowserTransport();
const renderer = new OffscreenRenderer();
browser.runtime.onConnect.addListener((port) => renderer.acceptPort(port));

Object.assign(globalThis, {
  renderPage: (url: string, abortAfterMs?: number) => renderTestPage(renderer, transport, url, abortAfterMs),
});
