import type { Runtime } from 'webextension-polyfill';
import { createPageCheck } from '../../api/setup/start-job.ts';
import type { CheckRecord } from '../../core/model/check-record.ts';
import { requiresCredentials } from '../../core/model/credentials.ts';
import { parseSettings } from '../../core/model/schemas/settings-schema.ts';
import { normalizeUrl } from '../../core/url/http-url.ts';
import type { PageChecker } from '../../crawler/jobs/page-checker.ts';
import type { Ports } from '../../crawler/ports.ts';
import { getErrorMessage } from '../messages/commands.ts';
import type { CheckEvent, CheckRequest, RenderRequest } from '../messages/protocol.ts';
import { renderCheckedPage } from './check-render.ts';
import { getStoredCredentials } from './credential-store.ts';
import { acquireKeepAlive } from './keep-alive.ts';

/** Runs one page check until `port` disconnects, processing its requests sequentially. */
export function servePageCheck(
  port: Runtime.Port,
  ports: Omit<Ports, 'store'>,
  onRecord: (checkRecord: CheckRecord) => void,
): void {
  const disconnectController = new AbortController();
  const postEvent = (event: CheckEvent): void => {
    if (!disconnectController.signal.aborted) port.postMessage(event);
  };
  let pageCheck: PageChecker | undefined;

  async function handleRequest(request: Extract<CheckRequest, { type: 'check' | 'continue' }>): Promise<void> {
    if (request.type === 'check') {
      const settings = parseSettings(request.settings);
      const credentials = await getStoredCredentials(settings);
      // The toolbar icon uses only responses that a crawler would receive.
      const isCrawlerView = !request.isPublicOnly && !requiresCredentials(settings) && !settings.productionOrigin;
      pageCheck = createPageCheck(settings, ports, {
        signal: disconnectController.signal,
        credentials,
        rendersOnDemand: true,
        isPublicOnly: request.isPublicOnly,
        onRecord(checkRecord) {
          postEvent({ type: 'record', checkRecord });
          if (isCrawlerView) onRecord(checkRecord);
        },
      });
      await pageCheck.fetchStartPage();
      postEvent({ type: 'stage', stage: 'verdict' });
      if (request.isVerdictOnly) return;
      await pageCheck.fetchRelatedResources();
    } else {
      await pageCheck?.fetchRelatedResources({
        ...request,
        canonical: request.canonical && normalizeUrl(request.canonical),
      });
    }
    postEvent({ type: 'stage', stage: 'done' });
  }

  async function handleRenderRequest(request: RenderRequest): Promise<void> {
    if (!pageCheck) return;
    postEvent({ type: 'render-end', botId: request.botId, fallback: await renderCheckedPage(pageCheck, request) });
  }

  const postError = (error: unknown): void => postEvent({ type: 'error', message: getErrorMessage(error) });
  let requestQueue = Promise.resolve();
  let renderQueue = Promise.resolve();
  port.onMessage.addListener((message) => {
    const request = message as CheckRequest;
    // Text and render requests bypass the request queue, so that they do not wait for the sitemaps.
    if (request.type === 'text') return postEvent({ type: 'text', blocks: pageCheck?.blocks ?? [] });
    if (request.type === 'render') {
      renderQueue = renderQueue.then(() => handleRenderRequest(request)).catch(postError);
      return;
    }
    requestQueue = requestQueue.then(() => handleRequest(request)).catch(postError);
    if (request.type === 'check') renderQueue = requestQueue;
  });
  // Keep the worker alive: the records exist only in its memory, and an open popup may still send `continue`.
  const releaseKeepAlive = acquireKeepAlive();
  port.onDisconnect.addListener(() => {
    disconnectController.abort();
    releaseKeepAlive();
  });
}
