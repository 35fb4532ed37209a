import { parseCustomHeaders } from '../http/custom-headers.ts';
import type { Credentials, Settings } from './settings.ts';

export const requiresCredentials = ({ basicAuth, hasCustomHeaders }: Settings): boolean =>
  basicAuth || hasCustomHeaders === true;

/** Returns true if `credentials` lack a part that `settings` require. */
export const areCredentialsMissing = (settings: Settings, credentials: Credentials | null | undefined): boolean =>
  (settings.basicAuth && credentials?.user === undefined) ||
  (settings.hasCustomHeaders === true && credentials?.headers === undefined);

/** Parses `lines` as the custom headers of a run. `headers` is undefined if there is no line. */
export function parseCredentialHeaders(
  lines: readonly string[],
  usesBasicAuth: boolean,
): Pick<Credentials, 'headers'> | { error: string } {
  if (lines.length === 0) return {};
  const result = parseCustomHeaders(lines);
  return usesBasicAuth && 'headers' in result && 'authorization' in result.headers
    ? { error: 'Basic auth sets the Authorization header. Give either the user name or that header.' }
    : result;
}
