import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { isPrivateHost, isPrivateIp } from '../core/url/private-address.ts';
import { PrivateAddressError } from './guarded-lookup.ts';

const lookUpAddresses = (lookup: LookupFunction, hostname: string): Promise<LookupAddress[] | Error> =>
  new Promise((resolve) =>
    lookup(hostname, { all: true }, (error, addresses) => resolve(error ?? (addresses as LookupAddress[]))),
  );

/**
 * Creates the private-address guard for proxied requests, whose socket exposes only the proxy's address. The returned
 * function resolves `hostname` locally and returns true if the host is private. It throws if the request must not be
 * sent.
 */
export function createProxyGuard(
  lookup: LookupFunction,
): (hostname: string, allowPrivate: boolean) => Promise<boolean> {
  const lookupsByHostname = new Map<string, Promise<LookupAddress[] | Error>>();
  let hasPublicDns = false;

  return async (hostname, allowPrivate) => {
    if (isPrivateHost(hostname)) return true;
    if (hostname.startsWith('[') || /^[\d.]+$/.test(hostname)) return false;
    const addresses = await lookupsByHostname.getOrInsertComputed(hostname, () => lookUpAddresses(lookup, hostname));
    if (addresses instanceof Error) {
      // If only the proxy can resolve public hostnames, rejecting would block every host. Otherwise the hostname may be
      // internal to the proxy's network.
      if (allowPrivate || !hasPublicDns) return false;
      lookupsByHostname.delete(hostname);
      throw addresses;
    }
    const privateCount = addresses.filter(({ address }) => isPrivateIp(address)).length;
    hasPublicDns ||= privateCount === 0;
    // The proxy may connect to any IP address in `addresses`, so one private address is enough to reject `hostname`.
    if (privateCount > 0 && !allowPrivate) throw new PrivateAddressError(hostname);
    return privateCount === addresses.length;
  };
}
