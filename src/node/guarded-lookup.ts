import type { LookupFunction } from 'node:net';
import { isPrivateIp } from '../core/url/private-address.ts';

export class PrivateAddressError extends Error {}

/**
 * Wraps `lookup` to filter out private IP addresses. The socket connects to the filtered result, which prevents DNS
 * rebinding.
 */
export const createGuardedLookup =
  (lookup: LookupFunction): LookupFunction =>
  (hostname, options, callback) =>
    lookup(hostname, { ...options, all: true }, (error, lookupResult, family = 0) => {
      if (error) return callback(error, []);
      const addresses = typeof lookupResult === 'string' ? [{ address: lookupResult, family }] : lookupResult;
      const publicAddresses = addresses.filter(({ address }) => !isPrivateIp(address));
      const [firstAddress] = publicAddresses;
      if (!firstAddress) callback(new PrivateAddressError(hostname), []);
      else if (options.all) callback(null, publicAddresses);
      else callback(null, firstAddress.address, firstAddress.family);
    });
