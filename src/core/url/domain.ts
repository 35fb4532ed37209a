import { getDomain } from 'tldts';
import { getHostname } from './http-url.ts';

/**
 * Returns the registrable domain of `url`. Private suffixes apply, so two sites on github.io have different domains.
 */
export function getRegistrableDomain(url: string): string {
  const hostname = getHostname(url).replace(/\.$/, '');
  return getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}
