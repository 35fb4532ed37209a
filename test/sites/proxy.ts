import { once } from 'node:events';
import { createServer, request as sendRequest } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';

/**
 * Starts a forward proxy on loopback. It connects only to `allowedPorts` on 127.0.0.1, regardless of the requested
 * hostname.
 */
export async function serveProxy(allowedPorts: number[], { credentials = '' } = {}) {
  /** The request target of each request: an absolute URL, or `host:port` for CONNECT. */
  const targets: string[] = [];
  const sockets = new Set<Socket>();
  function getRejectionStatus({ headers }, port: string): number | null {
    if (credentials && headers['proxy-authorization'] !== `Basic ${btoa(credentials)}`) return 407;
    return allowedPorts.includes(Number(port)) ? null : 502;
  }

  const server = createServer((request, response) => {
    targets.push(request.url!);
    const { port, pathname, search } = new URL(request.url!);
    const refusalStatus = getRejectionStatus(request, port);
    if (refusalStatus) return void response.writeHead(refusalStatus).end();
    const options = { host: '127.0.0.1', port, path: pathname + search, headers: request.headers, agent: false };
    sendRequest(options, (upstream) => upstream.pipe(response.writeHead(upstream.statusCode!, upstream.headers)))
      .on('error', () => response.destroy())
      .end();
  });
  server.on('connect', (request, socket) => {
    targets.push(request.url!);
    const port = request.url!.split(':').at(-1)!;
    const refusalStatus = getRejectionStatus(request, port);
    if (refusalStatus) return void socket.write(`HTTP/1.1 ${refusalStatus} Refused\r\n\r\n`);
    const upstream = connect(Number(port), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    sockets.add(upstream.on('error', () => socket.destroy()));
    socket.pipe(upstream).pipe(socket);
  });
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = server.address() as AddressInfo;
  function close(): void {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  return { host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, targets, close, [Symbol.dispose]: close };
}
