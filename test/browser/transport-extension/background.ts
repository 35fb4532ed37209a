import { createBrowserTransport } from '../../../src/extension/background/browser-transport.ts';
import { runTransportJob, TRANSPORT_TEST_TIMEOUT_MS, type TransportJob } from './job.ts';

declare const CONTROL_ORIGIN: string;

const transport = createBrowserTransport({ timeoutMs: TRANSPORT_TEST_TIMEOUT_MS });

// Firefox's background page cannot be controlled externally, so the extension polls the test's control server for jobs.
async function pollForJobs() {
  for (let resultsJson = ''; ;) {
    const jobs: TransportJob[] = await (
      await fetch(`${CONTROL_ORIGIN}/next`, { method: 'POST', body: resultsJson })
    ).json();
    resultsJson = JSON.stringify(await Promise.all(jobs.map((job) => runTransportJob(transport, job))));
  }
}
void pollForJobs();
