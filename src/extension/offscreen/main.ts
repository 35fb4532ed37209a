import browser from 'webextension-polyfill';
import { sendCommand } from '../messages/commands.ts';
import { type HostLoadedEvent, OFFSCREEN_PORT_NAME, type OpenHostCommand } from '../messages/render-protocol.ts';
import { appendFrame } from './frames.ts';

const port = browser.runtime.connect({ name: OFFSCREEN_PORT_NAME });

port.onMessage.addListener((message) => {
  const { hostId, url } = message as OpenHostCommand;
  const frame = Object.assign(document.createElement('iframe'), { credentialless: true, name: hostId, src: url });
  frame.sandbox.add('allow-scripts', 'allow-same-origin');
  frame.addEventListener('load', () => port.postMessage({ hostId } satisfies HostLoadedEvent));
  appendFrame(frame);
});

// The worker has terminated. The command starts a new one, which closes this document and removes its rules.
port.onDisconnect.addListener(() => {
  document.body.replaceChildren();
  sendCommand('wake', null).catch(() => {});
});
