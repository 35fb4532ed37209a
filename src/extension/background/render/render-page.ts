import { getHeaderValues, REQUEST_HEADERS } from '../../../core/http/headers.ts';
import { RENDER_TIMEOUT_MS, type RenderInput, type RenderOptions, type RenderResult } from '../../../crawler/ports.ts';
import type { PageEnvironment } from '../../messages/render-protocol.ts';
import type { HostFrame } from './host-frame.ts';
import { PageNetwork } from './page-network.ts';
import { RenderAttempt } from './render-attempt.ts';

/** Each level of a module graph that no earlier page has loaded takes one attempt. */
const MAX_ATTEMPTS = 30;

export interface RenderJob {
  url: string;
  input: RenderInput;
  options: RenderOptions;
  /** True if the job runs alone in a new session, so that no other page can cause its failure. */
  isExclusive: boolean;
}

/** Renders the page of `job` in `host`. Returns `retry-alone` if another page may have affected the result. */
export async function renderPage(job: RenderJob, host: HostFrame): Promise<RenderResult | 'retry-alone'> {
  const { url, input, options, isExclusive } = job;
  if (!(await host.isOpen)) return isExclusive ? { failure: 'crash' } : 'retry-alone';
  const network = new PageNetwork(host, url, options);
  const environment: PageEnvironment = {
    userAgent: options.getOriginHeaders(new URL(url).origin)['user-agent'] ?? REQUEST_HEADERS['user-agent'],
    startTime: Date.now(),
    randomSeed: crypto.getRandomValues(new Int32Array(1))[0]! | 1,
    contentSecurityPolicies: getHeaderValues(input.headers, 'content-security-policy').flatMap((value) =>
      value.split(','),
    ),
    syncResponses: network.syncResponses,
  };
  const restartDeadline = performance.now() + RENDER_TIMEOUT_MS;
  try {
    for (let attemptCount = 1; ; attemptCount++) {
      const canRestart = attemptCount < MAX_ATTEMPTS && performance.now() < restartDeadline;
      const { signal } = options;
      const attempt = new RenderAttempt({ url, input, environment, host, network, signal, isExclusive, canRestart });
      const result = await attempt.run();
      if (result === 'restart') continue;
      const isSuspect = network.hasRuleConflict || ('failure' in result && result.failure !== 'limit');
      return isSuspect && !isExclusive ? 'retry-alone' : result;
    }
  } finally {
    network.close();
  }
}
