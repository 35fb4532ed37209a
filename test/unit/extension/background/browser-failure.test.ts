import { expect, test } from 'vitest';
import { classifyBrowserError } from '../../../../src/extension/background/browser-failure.ts';

test.for([
  ['net::ERR_INTERNET_DISCONNECTED', 'offline'],
  ['NS_ERROR_OFFLINE', 'offline'],
  ['net::ERR_NAME_NOT_RESOLVED', 'dns'],
  ['NS_ERROR_UNKNOWN_HOST', 'dns'],
  ['net::ERR_CONNECTION_TIMED_OUT', 'timeout'],
  ['net::ERR_HTTP2_PROTOCOL_ERROR', 'broken'],
  ['net::ERR_PROXY_CONNECTION_FAILED', 'browser'],
  ['NS_ERROR_PROXY_CONNECTION_REFUSED', 'browser'],
  ['net::ERR_UNSAFE_PORT', 'browser'],
  ['net::ERR_BLOCKED_BY_CLIENT', 'browser'],
  ['net::ERR_BLOCKED_BY_RESPONSE.NotSameOrigin', 'browser'],
  [undefined, 'browser'],
])('classifies %s as %s', ([error, kind]) => expect(classifyBrowserError(error, true).kind).toBe(kind));

test('classifies a DNS failure as offline while the browser is offline', () => {
  expect(classifyBrowserError('net::ERR_NAME_NOT_RESOLVED', false).kind).toBe('offline');
});
