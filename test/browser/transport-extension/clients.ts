import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import manifest from '../../../manifest.json' with { type: 'json' };
import { createBrotliAssetPlugin } from '../../../scripts/brotli-asset.ts';
import { createNodeTransport } from '../../../src/node/node-transport.ts';
import { lookupLoopback } from '../../sites/loopback-lookup.ts';
import { startFirefox } from '../firefox-launch.ts';
import { launchExtension } from '../harness.ts';
import { runTransportJob, TRANSPORT_TEST_TIMEOUT_MS, type TransportJob } from './job.ts';

/** Builds an extension that contains only the transport, and starts the control server from which it fetches jobs. */
async function buildTransportExtension(background: object) {
  let pendingPoll = Promise.withResolvers();
  let pendingResults = Promise.withResolvers();
  const controlServer = createServer(async (request, response) => {
    const resultsJson = await text(request);
    pendingPoll.resolve(response.setHeader('access-control-allow-origin', '*'));
    if (resultsJson) pendingResults.resolve(JSON.parse(resultsJson));
  });
  await once(controlServer.listen(0, '127.0.0.1'), 'listening');

  const directory = await mkdtemp(join(tmpdir(), 'crawlsight-transport-'));
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [createBrotliAssetPlugin('service_worker' in background ? 'chrome' : 'firefox')],
    define: {
      CONTROL_ORIGIN: JSON.stringify(`http://127.0.0.1:${controlServer.address().port}`),
    },
    build: {
      outDir: directory,
      target: 'esnext',
      lib: {
        entry: join(import.meta.dirname, 'background.ts'),
        formats: ['iife'],
        name: 'test',
        fileName: () => 'main.js',
      },
    },
  });
  const permissions = manifest.permissions.filter((name) => !name.startsWith('{{'));
  const { manifest_version, host_permissions, content_security_policy } = manifest;
  const manifestFields = { manifest_version, permissions, content_security_policy, host_permissions, background };
  await writeFile(
    join(directory, 'manifest.json'),
    JSON.stringify({ name: 'Transport', version: '1', ...manifestFields }),
  );

  async function runJobs(jobs: TransportJob[]) {
    const response = await pendingPoll.promise;
    pendingPoll = Promise.withResolvers();
    pendingResults = Promise.withResolvers();
    response.end(JSON.stringify(jobs));
    return pendingResults.promise;
  }
  async function disposeExtension() {
    controlServer.close().closeAllConnections();
    await rm(directory, { recursive: true });
  }
  return { directory, run: runJobs, disposeExtension };
}

export async function createNodeClient() {
  const transport = createNodeTransport({ lookup: lookupLoopback, timeoutMs: TRANSPORT_TEST_TIMEOUT_MS });
  return {
    run: (jobs: TransportJob[]) => Promise.all(jobs.map((job) => runTransportJob(transport, job))),
    close: () => transport.close(),
  };
}

export async function createChromiumClient() {
  const { directory, run: runJobs, disposeExtension } = await buildTransportExtension({ service_worker: 'main.js' });
  const harness = await launchExtension({ extensionDir: directory });
  return { run: runJobs, harness, close: () => harness.close().finally(disposeExtension) };
}

export async function createFirefoxClient() {
  const { directory, run: runJobs, disposeExtension } = await buildTransportExtension({ scripts: ['main.js'] });
  const browser = await startFirefox({ prefs: { 'extensions.background.idle.timeout': 300_000 } });
  await browser.installExtension(directory);
  return { run: runJobs, close: () => browser.close().finally(disposeExtension) };
}
