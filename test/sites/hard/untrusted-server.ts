import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';

/** A private key and its self-signed certificate in PEM format, or null if `openssl` is not installed. */
export const selfSignedPem: Buffer | null = spawnSync(
  'openssl',
  'req -x509 -newkey rsa:2048 -nodes -subj /CN=a.test -keyout - -out -'.split(' '),
).stdout;

/** Starts an HTTPS server with a self-signed certificate, which no client trusts. */
export async function startUntrustedServer() {
  const server = createServer({ key: selfSignedPem!, cert: selfSignedPem! }, (_, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { port, origin: `https://127.0.0.1:${port}`, [Symbol.dispose]: () => void server.close() };
}
