import { getHost } from './http-url.ts';
import { findPathActionCause, findQueryActionCause } from './url-actions.ts';
import { splitUrl } from './url-parts.ts';
import { findPathSecret, findQuerySecret } from './url-secrets.ts';

/**
 * Returns a clause that explains why `url` must not be requested automatically, such as "its path says “logout”": it
 * triggers an action or contains a secret. Returns null for a normal page, including one that only documents such
 * actions. The clause never quotes a secret.
 */
export function findActionUrlCause(url: string): string | null {
  const { path, segments, parameters } = splitUrl(url);
  return (
    findPathActionCause(getHost(url), segments, parameters) ??
    findQueryActionCause(parameters) ??
    findPathSecret(path, segments) ??
    findQuerySecret(segments, parameters)
  );
}

/** Returns true if `url` looks as if it triggers an action. Unlike `findActionUrlCause`, it ignores secrets. */
export function hasSideEffect(url: string): boolean {
  const { segments, parameters } = splitUrl(url);
  return (findPathActionCause(getHost(url), segments, parameters) ?? findQueryActionCause(parameters)) !== null;
}
