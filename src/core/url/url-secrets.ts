import { NON_SECRET_KEYS, SECRET_KEYS, TOKEN_ENDPOINT_TERMS } from './action-keywords.ts';
import { containsTerm } from './term-matching.ts';
import { type QueryParameter, type UrlPart, UUID_PATTERN } from './url-parts.ts';

/**
 * Replaces a token in an export. The mask is itself detected as a token, so that a masked URL in a baseline is never
 * requested.
 */
export const TOKEN_MASK = 'REDACTED';
const MASKED_TOKEN_PATTERN = new RegExp(`^${TOKEN_MASK}(?:-\\d+)?$`);

export const JWT_PATTERN = /\beyJ[\w-]{8,512}\.eyJ[\w-]{8}/;
const TRACKING_KEY_PATTERN = /^(?:utm_|_ga|_gl|_hs|mc_|mkt_tok|srsltid)|cl[ik]*d$|braid$/i;
/**
 * Matches the segments between an endpoint and its token: Drupal's user id and timestamp, and Magento's `id/12/code`.
 */
const TOKEN_ARGUMENT_PATTERN = /^(?:\d+|u?id|code|key|hash)$/i;
const MAX_TOKEN_DISTANCE = 6;

/**
 * Returns true if `text` appears machine-generated. Slugs and product codes have no comparable runs of mixed
 * characters.
 */
export function isHighEntropyText(text: string): boolean {
  if (UUID_PATTERN.test(text) || MASKED_TOKEN_PATTERN.test(text)) return true;
  const alphanumericRuns = text.slice(0, 256).match(/[a-z\d]{8,}/gi) ?? [];
  const classTransitions =
    alphanumericRuns.join('').match(/\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z][a-z]?[A-Z\d])/g) ?? [];
  return (
    classTransitions.length >= 3 || alphanumericRuns.some((run) => run.length >= 20 && /^[\da-f]+$|\d\D/i.test(run))
  );
}

/** Returns true if `text` has at least 16 characters and appears machine-generated. */
export const isOpaqueValue = (text: string): boolean => text.length >= 16 && isHighEntropyText(text);

const isTokenEndpoint = ({ words }: UrlPart): boolean => words.length <= 3 && containsTerm(words, TOKEN_ENDPOINT_TERMS);

function isFollowedByToken(segments: UrlPart[], endpointIndex: number): boolean {
  const followingSegments = segments.slice(endpointIndex + 1, endpointIndex + 1 + MAX_TOKEN_DISTANCE);
  return followingSegments.some(
    ({ text }, index) =>
      isOpaqueValue(text) && (index < 2 || TOKEN_ARGUMENT_PATTERN.test(followingSegments[index - 1]!.text)),
  );
}

export function findPathSecret(path: string, segments: UrlPart[]): string | null {
  if (/;jsessionid=[^/]{8}/i.test(path)) return 'its path carries a session id';
  if (JWT_PATTERN.test(path)) return 'its path carries a signed token';
  if (segments.some(({ text }) => MASKED_TOKEN_PATTERN.test(text))) return 'its path carries a masked token';
  const index = segments.findIndex(
    (segment, segmentIndex) => isTokenEndpoint(segment) && isFollowedByToken(segments, segmentIndex),
  );
  // In a repository URL, `/auth/commit/<hash>` is a commit of a project named "auth", not a token.
  if (index < 0 || /\/(?:commits?|tree|blob|raw|compare)\//.test(path)) return null;
  return `its path carries a token after “${segments[index]?.text}”`;
}

/** Returns true if `key` is a tracking, pagination or catalog parameter, whose opaque values are not secrets. */
export const isNonSecretKey = (key: UrlPart): boolean =>
  TRACKING_KEY_PATTERN.test(key.text) || containsTerm(key.words, NON_SECRET_KEYS);

export const isSecretKey = (key: UrlPart): boolean =>
  SECRET_KEYS.has(key.term) || SECRET_KEYS.has(key.words.at(-1) ?? '') || key.term.endsWith('token');

export function isSecretParameter([key, value]: QueryParameter, isAtTokenEndpoint: boolean): boolean {
  if (value === '' || isNonSecretKey(key)) return false;
  // A `code` or `key` parameter often identifies a product or record, so a short upper-case value is not treated as a
  // secret.
  const isProductCode = /(?:code|key)$/.test(key.term) && /^[A-Z\d-]{1,24}$/.test(value);
  return (
    /^(?:password|passwd|pwd|senha)$/.test(key.term) ||
    (/(?:nonce|sesskey)$/.test(key.term) && value.length >= 8) ||
    (/(?:token|signature|secret)$/.test(key.term) && /^\S{16,}$/.test(value) && !/^[a-z]+(?:-[a-z]+)+$/.test(value)) ||
    (isSecretKey(key) && !isProductCode && isOpaqueValue(value)) ||
    // A return path or URL is not a token, but Moodle's `<token>/<user>` is.
    (isAtTokenEndpoint &&
      !/^\/|\/.*\//.test(value) &&
      isOpaqueValue(value) &&
      isHighEntropyText(value.split('/', 1)[0]!)) ||
    JWT_PATTERN.test(value) ||
    MASKED_TOKEN_PATTERN.test(value)
  );
}

export function findQuerySecret(segments: UrlPart[], parameters: QueryParameter[]): string | null {
  const isAtTokenEndpoint = parameters.length > 0 && segments.slice(-2).some(isTokenEndpoint);
  const secretParameter = parameters.find((parameter) => isSecretParameter(parameter, isAtTokenEndpoint));
  return secretParameter ? `its query carries a secret in “${secretParameter[0].text}”` : null;
}
