import { computedMIMEType, MIMEType } from 'whatwg-mimetype';

export const XHTML_MEDIA_TYPE = 'application/xhtml+xml';

const UNKNOWN_TYPES = new Set(['unknown/unknown', 'application/unknown']);

/**
 * Implements Fetch's "extract a MIME type": the last valid value is used, and it inherits the charset of an earlier
 * value of the same type.
 */
function extractMimeType(contentType: string | null): { essence: string | null; charset: string | undefined } {
  let essence: string | null = null;
  let charset: string | undefined;
  for (const value of contentType?.match(/(?:[^,"]+|"[^"]*"?)+/g) ?? []) {
    const type = MIMEType.parse(value);
    if (!type || type.essence === '*/*') continue;
    charset = type.parameters.get('charset') ?? (type.essence === essence ? charset : undefined);
    essence = type.essence;
  }
  return { essence, charset };
}

let lastResultCache: [contentType: string | null, mimeType: ReturnType<typeof extractMimeType>] = [
  null,
  { essence: null, charset: undefined },
];

/**
 * Parses `contentType` and caches the last result, because each response is queried several times and most responses of
 * a site have the same type.
 */
function getCachedMimeType(contentType: string | null): ReturnType<typeof extractMimeType> {
  if (lastResultCache[0] !== contentType) lastResultCache = [contentType, extractMimeType(contentType)];
  return lastResultCache[1];
}

/** Returns the lower-case type and subtype without parameters, or null if `contentType` is missing or malformed. */
export const getMediaType = (contentType: string | null): string | null => getCachedMimeType(contentType).essence;

export const getCharsetLabel = (contentType: string | null): string | undefined =>
  getCachedMimeType(contentType).charset;

/**
 * Returns true if the response is HTML. `body` is sniffed only if `contentType` is missing or unknown (MIME Sniffing,
 * section 7).
 */
export function isHtmlContent(contentType: string | null, body: Uint8Array): boolean {
  const type = getMediaType(contentType);
  if (type === null || UNKNOWN_TYPES.has(type)) return computedMIMEType(body).essence === 'text/html';
  return type === 'text/html' || type === XHTML_MEDIA_TYPE;
}
