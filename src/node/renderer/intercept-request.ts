import type { Protocol } from 'puppeteer-core';
import { getContentType, type HeaderLines } from '../../core/http/headers.ts';
import type { ResourceType } from '../../core/model/rendering-record.ts';
import type { RenderInput, RenderOptions, ResourceRequest } from '../../crawler/ports.ts';
import { isCacheable } from './cached-resources.ts';

/** The parameters of `Fetch.fulfillRequest`. */
export type Fulfillment = Omit<Protocol.Fetch.FulfillRequestRequest, 'requestId'>;

const RESOURCE_TYPES_BY_PROTOCOL_TYPE: Partial<Record<Protocol.Network.ResourceType, ResourceType>> = {
  Script: 'script',
  Stylesheet: 'stylesheet',
  Fetch: 'fetch',
  XHR: 'fetch',
};

/** Makes the browser block forms, pop-ups, dialogs, downloads and unused resources without a protocol round trip. */
const CONTENT_SECURITY_POLICY = [
  'sandbox allow-scripts allow-same-origin',
  ...['img', 'font', 'media'].map((type) => `${type}-src data: blob:`),
  ...['frame', 'object', 'manifest'].map((type) => `${type}-src 'none'`),
].join('; ');

/** Headers that describe the encoded body, control caching, or would store state in the browser. */
const OMITTED_HEADER_PATTERN =
  /^(?:content-(?:encoding|length)|transfer-encoding|set-cookie|cache-control|pragma|age|vary|clear-site-data|strict-transport-security|alt-svc)$/;
/** The protocol rejects a response that has any other header name or value. */
const isValidHeader = ([name, value]: [string, string]): boolean =>
  /^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[\0\r\n]/.test(value);

const createFulfillment = (
  responseCode: number,
  headers: HeaderLines,
  body: Buffer = Buffer.alloc(0),
  cacheControl = 'no-store',
): Fulfillment => ({
  responseCode,
  // The browser rejects a status for which it knows no phrase, unless one is given.
  responsePhrase: 'Status',
  responseHeaders: [...headers, ['cache-control', cacheControl]].map(([name, value]) => ({
    name: name!,
    value: value!,
  })),
  body: body.toString('base64'),
});

/** A 204 response ends a navigation and leaves the current document in place. */
export const NO_CONTENT: Fulfillment = createFulfillment(204, []);

export function createDocumentFulfillment({ html, headers }: RenderInput): Fulfillment {
  const mimeType = /^\s*application\/xhtml\+xml/i.test(getContentType(headers) ?? '')
    ? 'application/xhtml+xml'
    : 'text/html';
  return createFulfillment(
    200,
    [
      ['content-type', `${mimeType}; charset=utf-8`],
      ['content-security-policy', CONTENT_SECURITY_POLICY],
    ],
    Buffer.from(html),
  );
}

/** Allows any request. The browser still checks the CORS headers of the actual response. */
const createPreflightFulfillment = (headers: Record<string, string>): Fulfillment =>
  createFulfillment(204, [
    ['access-control-allow-origin', headers.origin ?? '*'],
    ['access-control-allow-credentials', 'true'],
    ['access-control-allow-methods', headers['access-control-request-method'] ?? ''],
    ['access-control-allow-headers', headers['access-control-request-headers'] ?? ''],
  ]);

/** A script without a charset inherits the document's, but the document is passed to the browser as UTF-8. */
function addDefaultCharset(headers: HeaderLines, charset: string): HeaderLines {
  const contentType = getContentType(headers) ?? 'text/javascript';
  if (/charset=/i.test(contentType)) return headers;
  return [
    ...headers.filter(([name]) => name !== 'content-type'),
    ['content-type', `${contentType}; charset=${charset}`],
  ];
}

/** Returns the response to a subresource request of the page `input`, or null if the request must fail. */
export async function getResourceFulfillment(
  { request, resourceType }: Protocol.Fetch.RequestPausedEvent,
  input: RenderInput,
  loadResource: RenderOptions['loadResource'],
): Promise<Fulfillment | null> {
  const headers = Object.fromEntries(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  if (request.method === 'OPTIONS' && 'access-control-request-method' in headers)
    return createPreflightFulfillment(headers);
  const type = RESOURCE_TYPES_BY_PROTOCOL_TYPE[resourceType];
  if (!type || headers['sec-purpose']?.startsWith('prefetch')) return null;

  delete headers.cookie;
  const resourceRequest: ResourceRequest = { url: request.url, method: request.method.toUpperCase(), type, headers };
  if (request.postDataEntries) {
    const chunks = request.postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
    resourceRequest.body = new Uint8Array(Buffer.concat(chunks));
  }
  const response = await loadResource(resourceRequest);
  if (!response) return null;

  const { status, body } = response;
  const responseHeaders = response.headers.filter(
    (line) => isValidHeader(line) && !OMITTED_HEADER_PATTERN.test(line[0]),
  );
  return createFulfillment(
    status,
    type === 'script' ? addDefaultCharset(responseHeaders, input.charset) : responseHeaders,
    Buffer.from(body.buffer, body.byteOffset, body.byteLength),
    isCacheable(resourceRequest, response) ? 'max-age=31536000' : 'no-store',
  );
}
