import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { buildApp, OFFLINE_ENVIRONMENT, resolveInstalledFile } from './build-cache.ts';
import type { RealSite } from './real-site.ts';

/**
 * Runs `next start` on an App Router shop. Only a client component links to the products. A product's canonical and
 * hreflang links are streamed, and so is the `notFound()` of `/products/0`.
 */
export async function startNextSite(): Promise<RealSite> {
  const nextPath = resolveInstalledFile('next/dist/bin/next');
  const child = spawn(process.execPath, [nextPath, 'start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: await buildApp('next-app', nextPath),
    env: OFFLINE_ENVIRONMENT,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exitPromise = once(child, 'exit');
  const close = async () => {
    // On SIGTERM, the server waits for open connections.
    child.kill('SIGKILL');
    await exitPromise;
  };
  for await (const line of createInterface(child.stdout)) {
    const origin = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (origin) return { origin, close, [Symbol.asyncDispose]: close };
  }
  throw new Error(`"next start" exited with code ${(await exitPromise)[0]} before it printed its URL.`);
}
