import type { Transport } from '../../../src/crawler/ports.ts';

export const TRANSPORT_TEST_TIMEOUT_MS = 3000;

export interface TransportJob {
  url: string;
  limit?: number;
  allowPrivate?: boolean;
  headers?: Record<string, string>;
  abortAfterMs?: number;
}

/** Sends one request through `transport` and returns the result as a JSON-serializable object. */
export async function runTransportJob(
  transport: Transport,
  { limit: maxBodyBytes = 1000, allowPrivate = true, abortAfterMs, ...requestOptions }: TransportJob,
) {
  const signal = abortAfterMs ? AbortSignal.timeout(abortAfterMs) : new AbortController().signal;
  try {
    const result = await transport.get({
      ...requestOptions,
      allowPrivate,
      signal,
      getMaxBodyBytes: () => maxBodyBytes,
    });
    return 'failure' in result ? result : { ...result, body: new TextDecoder().decode(result.body) };
  } catch (error) {
    return { rejected: error === signal.reason ? 'with the reason' : String(error) };
  }
}
