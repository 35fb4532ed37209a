import ipaddr from 'ipaddr.js';
import { isLoopbackHost } from '../core/url/private-address.ts';

export type Environment = Record<string, string | undefined>;

/** The proxy is misconfigured. The message never contains the variable's value, which may include a password. */
export class ProxyError extends Error {}

const readEnvironmentVariable = (env: Environment, name: string): string =>
  (env[name.toLowerCase()] || env[name] || '').trim();

/**
 * Returns true if the NO_PROXY `entry` matches the URL. An entry is `*`, a domain with its subdomains, an IP address or
 * a CIDR range. A domain or address may have a port.
 */
function matchesNoProxyEntry(entry: string, { hostname, port, protocol }: URL): boolean {
  if (entry === '*') return true;
  const host = hostname.replaceAll(/^\[|[\].]$/g, '');
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(host) ? ipaddr.parse(host) : null;
    return address?.kind() === range[0].kind() && address.match(range);
  }
  const [, entryHost = entry, entryPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (entryPort && entryPort !== (port || (protocol === 'https:' ? '443' : '80'))) return false;
  const domain = entryHost.replaceAll(/^(?:\*?\.|\[)|[\].]$/g, '');
  return domain !== '' && (host === domain || host.endsWith(`.${domain}`));
}

/**
 * Returns the URL of the proxy for `origin`, or null for a direct connection. Like a browser, it never proxies a
 * loopback host. Node's agent could match NO_PROXY, but does not report its decision, which the address guard needs.
 */
export function getProxyUrl(origin: string, env: Environment): string | null {
  const url = new URL(origin);
  const variableName = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const value = readEnvironmentVariable(env, variableName);
  if (!value || isLoopbackHost(url.hostname)) return null;
  const noProxyEntries = readEnvironmentVariable(env, 'NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/);
  if (noProxyEntries.some((entry) => matchesNoProxyEntry(entry, url))) return null;

  const proxyUrl = URL.parse(value.includes('://') ? value : `http://${value}`);
  if (proxyUrl?.protocol !== 'http:' && proxyUrl?.protocol !== 'https:') {
    throw new ProxyError(`${variableName} is not an http or https URL`);
  }
  if (/%(?![\da-f]{2})/i.test(proxyUrl.href))
    throw new ProxyError(`${variableName} has a % that is not written as %25`);
  return proxyUrl.href;
}
