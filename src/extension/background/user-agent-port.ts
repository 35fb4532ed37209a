import type { Runtime } from 'webextension-polyfill';
import { compareUserAgents } from '../../crawler/jobs/compare-user-agents.ts';
import type { Ports } from '../../crawler/ports.ts';
import type { RateLimitersByHost } from '../../crawler/throttle/rate-limiter.ts';
import { getErrorMessage } from '../messages/commands.ts';
import type { UserAgentEvent, UserAgentRequest } from '../messages/user-agent-protocol.ts';
import { acquireKeepAlive } from './keep-alive.ts';

/** Requests one page as each bot, until that is done or `port` disconnects. */
export function serveUserAgentComparison(
  port: Runtime.Port,
  ports: Pick<Ports, 'transport' | 'clock'>,
  rateLimiters: RateLimitersByHost,
): void {
  const disconnectController = new AbortController();
  const { signal } = disconnectController;
  const postEvent = (event: UserAgentEvent): void => {
    if (!signal.aborted) port.postMessage(event);
  };
  port.onDisconnect.addListener(() => disconnectController.abort());
  port.onMessage.addListener((message) => {
    const { url, isPublicOnly } = message as UserAgentRequest;
    void compareUserAgents(url, ports, { signal, rateLimiters, isPublicOnly, onEvent: postEvent })
      .then(() => null, getErrorMessage)
      .then((error) => postEvent({ type: 'end', error }))
      .finally(acquireKeepAlive());
  });
}
