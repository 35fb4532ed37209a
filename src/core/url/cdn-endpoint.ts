/**
 * Matches /cdn-cgi/ URLs, which Cloudflare serves and recommends blocking. Resized images and media are excluded,
 * because they are site content.
 */
const CDN_ENDPOINT_PATTERN = /^https?:\/\/[^/]+\/cdn-cgi\/(?!(?:image|imagedelivery|media)\/)/;

/** Returns true for a URL that the CDN injects into pages, such as an obfuscated mail link or a bot honeypot. */
export const isCdnEndpoint = (url: string): boolean => CDN_ENDPOINT_PATTERN.test(url);
