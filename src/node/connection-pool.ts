import type { Agent, ClientRequest, IncomingMessage, RequestOptions } from 'node:http';
import type { LookupFunction, Socket } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import type { OnCancel } from '../crawler/fetch/deadline.ts';
import { type Environment, getProxyUrl } from './proxy-settings.ts';

/**
 * Loads the HTTP module for `protocol` on demand. A static `import` would always load TLS, and `node:http` would load
 * `fetch` and WebSocket.
 */
const getHttpModule = (protocol: RequestOptions['protocol']) =>
  protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');

export interface ConnectionRoute {
  options: RequestOptions;
  proxyUrl: string | null;
}

export interface ConnectionPool {
  /** Throws a ProxyError if the proxy variable for `origin` is invalid. */
  getRoute(origin: string): ConnectionRoute;
  close(): void;
}

function createAgent(protocol: RequestOptions['protocol'], proxyUrl: string | null, keepAlive: boolean): Agent {
  const { Agent } = getHttpModule(protocol);
  if (!proxyUrl) return new Agent({ keepAlive });
  const agent: Agent = new Agent({ keepAlive, proxyEnv: { HTTP_PROXY: proxyUrl, HTTPS_PROXY: proxyUrl } });
  if (protocol !== 'https:') return agent;
  // The agent owns a socket only once CONNECT has succeeded, so a pending or refused tunnel would keep the process alive.
  const createConnection = agent.createConnection.bind(agent);
  agent.createConnection = (options, callback) => {
    const socket = createConnection(options, (error, stream) => {
      callback?.(error, stream);
      if (error) socket.destroy();
      else socket.ref();
    }) as Socket;
    return socket.unref();
  };
  return agent;
}

/** Creates a keep-alive pool that connects through `lookup`, or through the proxy configured in `env`. */
export function createConnectionPool(lookup: LookupFunction, env: Environment): ConnectionPool {
  const agents = new Map<string, Agent>();
  const routes = new Map<string, ConnectionRoute>();
  return {
    getRoute: (origin) =>
      routes.getOrInsertComputed(origin, () => {
        const { protocol, hostname, port } = urlToHttpOptions(new URL(origin));
        const proxyUrl = getProxyUrl(origin, env);
        const agent = agents.getOrInsertComputed(`${protocol} ${proxyUrl}`, () =>
          createAgent(protocol, proxyUrl, true),
        );
        return { options: { protocol, hostname, port, agent, lookup }, proxyUrl };
      }),
    close(): void {
      for (const agent of agents.values()) agent.destroy();
    },
  };
}

/** Sends the request, and resolves when the response headers have been received. */
export function sendHttpRequest(
  { options, proxyUrl }: ConnectionRoute,
  onCancel: OnCancel,
  body?: Uint8Array,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let canRetry = true;
    const clientRequest: ClientRequest = getHttpModule(options.protocol).request(options, (response) => {
      canRetry = false;
      resolve(response);
    });
    clientRequest.maxHeadersCount = 0;
    onCancel(() => {
      canRetry = false;
      clientRequest.destroy();
    });
    clientRequest.on('error', (error: NodeJS.ErrnoException) => {
      // The server may close an idle connection just as it is reused. Retry once on a new connection, as browsers do.
      const isStaleConnection = clientRequest.reusedSocket && (error.code === 'ECONNRESET' || error.code === 'EPIPE');
      if (!canRetry || !isStaleConnection) return reject(error);
      const agent = createAgent(options.protocol, proxyUrl, false);
      resolve(sendHttpRequest({ options: { ...options, agent }, proxyUrl }, onCancel, body));
    });
    clientRequest.end(body);
  });
}
