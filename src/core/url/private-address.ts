import ipaddr from 'ipaddr.js';

/**
 * The ipaddr.js ranges that count as private. `reserved` is excluded, because tunnelling clients map public hosts to
 * 198.18.0.0/15.
 */
const PRIVATE_RANGES = new Set([
  'unspecified',
  'loopback',
  'private',
  'carrierGradeNat',
  'linkLocal',
  'uniqueLocal',
  'deprecatedSiteLocal',
  'multicast',
  'broadcast',
]);

/** IPv6 ranges whose last four bytes are the destination IPv4 address. */
const IPV4_EMBEDDING_RANGES = new Set(['ipv4Mapped', 'rfc6145', 'rfc6052']);

/**
 * Returns true if `ip` belongs to the local machine or a private network. Returns false if `ip` is not a valid IP
 * address.
 */
export function isPrivateIp(ip: string): boolean {
  if (!ipaddr.isValid(ip)) return false;
  const address = ipaddr.parse(ip);
  const effectiveAddress = IPV4_EMBEDDING_RANGES.has(address.range())
    ? ipaddr.fromByteArray(address.toByteArray().slice(-4))
    : address;
  return PRIVATE_RANGES.has(effectiveAddress.range());
}

/**
 * Matches hostnames that public DNS never resolves: a single label, or a domain that is reserved or conventional for
 * local networks.
 */
const LOCAL_HOSTNAME_PATTERN = /^[^.]+\.?$|(?:^|\.)(?:localhost|localdomain|local|internal|lan|home\.arpa)\.?$/i;

/** Returns true if `hostname`, in URL serialization, is `localhost`, one of its subdomains or a loopback address. */
export const isLoopbackHost = (hostname: string): boolean =>
  /^(?:127(?:\.\d+){3}|\[::1\])$|(?:^|\.)localhost\.?$/i.test(hostname);

/** Returns true if `hostname` is a private IP address or a local name. No DNS lookup is made. */
export function isPrivateHost(hostname: string): boolean {
  if (hostname.startsWith('[')) return isPrivateIp(hostname.slice(1, -1));
  // Do not pass domain names to the IP parser, which detects invalid input by throwing an exception.
  return /^\d[\d.]*$|:/.test(hostname) ? isPrivateIp(hostname) : LOCAL_HOSTNAME_PATTERN.test(hostname);
}
