// The content script of a host frame. It runs in the isolated world, so pages can neither read nor forge its messages.
import type { Runtime } from 'webextension-polyfill';
import { serializeDocument } from '../../../page/serialize-document.ts';
import type { CommandEnvelope, HostEnvelope } from '../../messages/render-protocol.ts';
import { getRenderFrameDepth, HOST_FRAME_DEPTH, PAGE_FRAME_DEPTH } from '../frames.ts';
import { type IsolatedPageWindow, PageFrame } from './page-frame.ts';

// The polyfill is not imported, because this script is also injected into tabs while a page is rendered.
declare const chrome: { runtime: Runtime.Static };

const HEARTBEAT_INTERVAL_MS = 500;

function serveHostFrame(): void {
  window.stop();
  document.documentElement.replaceChildren(document.createElement('body'));

  const port = chrome.runtime.connect({ name: window.name });
  const postEnvelope = (envelope: HostEnvelope): void => port.postMessage(envelope);
  const pageFrames = new Map<string, PageFrame>();
  port.onMessage.addListener((envelope) => {
    const { attemptId, command } = envelope as CommandEnvelope;
    if (command.type === 'create')
      pageFrames.set(attemptId, new PageFrame(attemptId, command, (message) => postEnvelope({ attemptId, message })));
    else pageFrames.get(attemptId)?.handleCommand(command);
    if (command.type === 'remove') pageFrames.delete(attemptId);
  });
  const heartbeatTimer = setInterval(() => pageFrames.size > 0 && postEnvelope('heartbeat'), HEARTBEAT_INTERVAL_MS);
  port.onDisconnect.addListener(() => clearInterval(heartbeatTimer));
}

const frameDepth = getRenderFrameDepth();
if (frameDepth === HOST_FRAME_DEPTH && location.ancestorOrigins[0]!.endsWith(chrome.runtime.id)) serveHostFrame();
else if (frameDepth === PAGE_FRAME_DEPTH)
  (window as Partial<IsolatedPageWindow>).serializePage = () => serializeDocument(document);
