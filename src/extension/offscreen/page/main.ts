// Runs in the main world of each page frame and of its descendants, before any script of the page.
import { installFrameCallbacks } from '../../../page/frame-callbacks.ts';
import { installPageGuards } from '../../../page/page-guards.ts';
import { getRenderFrameDepth, PAGE_FRAME_DEPTH } from '../frames.ts';
import { EventLoop } from './event-loop.ts';
import { installFetch } from './fetch-shim.ts';
import { overrideProperties } from './override.ts';
import { openPageChannel, type PageChannel, type StartCommand } from './page-channel.ts';
import { installStorageShims } from './storage-shims.ts';
import { installXhr } from './xhr-shim.ts';

/** Returns a replacement for `Math.random`, a 32-bit xorshift generator. `seed` must not be 0. */
function createRandomGenerator(seed: number): () => number {
  let state = seed;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Enforces `policies` on the open, empty document. A policy stays in force after its element is removed. */
function applyContentSecurityPolicies(policies: string[]): void {
  const head = document.appendChild(document.createElement('html')).appendChild(document.createElement('head'));
  for (const content of policies)
    head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'content-security-policy', content }));
  document.documentElement.remove();
}

/** Returns `html` as a value that `document.write` accepts under a policy that requires Trusted Types. */
function createTrustedHtml(html: string): string {
  const factory = Reflect.get(window, 'trustedTypes') as {
    createPolicy(name: string, rules: { createHTML(): string }): { createHTML(input: string): string };
  };
  return factory.createPolicy('crawlsight', { createHTML: () => html }).createHTML('');
}

async function runPage(channel: PageChannel, { url, html, environment }: StartCommand): Promise<void> {
  const { userAgent, startTime, randomSeed, contentSecurityPolicies, syncResponses } = environment;
  history.replaceState(null, '', url);
  // Hide the host frame, which outlives the page. Scripts that walk up the ancestors stop at `top`.
  overrideProperties(window, { parent: top, frameElement: null });
  overrideProperties(Document.prototype, { referrer: '' });
  overrideProperties(Navigator.prototype, {
    userAgent,
    language: 'en-US',
    languages: ['en-US'],
  });
  Math.random = createRandomGenerator(randomSeed);
  installStorageShims();
  installPageGuards(window, (navigationUrl) => channel.postMessage({ type: 'navigate', url: navigationUrl }));
  const eventLoop = new EventLoop(startTime);
  installFrameCallbacks(window);
  installXhr({
    fetchResponse: installFetch(channel, eventLoop),
    syncResponses,
    onSyncRequest: (request) => channel.postMessage({ type: 'sync-request', request }),
  });

  const markup = createTrustedHtml(html);
  if (contentSecurityPolicies.length > 0) applyContentSecurityPolicies(contentSecurityPolicies);
  const closeDocument = document.close.bind(document);
  document.write(markup);
  closeDocument();
  await eventLoop.runUntilIdle(() => channel.callBackground((callId) => ({ type: 'check-network', callId })));
  channel.postMessage({ type: 'idle' });
}

const frameDepth = getRenderFrameDepth();
// The main world cannot read the extension id. The other conditions exclude the frames of other extensions.
if (frameDepth === PAGE_FRAME_DEPTH && location.protocol === 'blob:' && frameElement) {
  const channel = openPageChannel(frameElement, (command) => void runPage(channel, command));
} else if (frameDepth > PAGE_FRAME_DEPTH && Reflect.get(window, 'credentialless') && origin !== 'null') {
  installStorageShims();
  installPageGuards(window, () => {});
}
