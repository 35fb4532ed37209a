import {
  describeFailure,
  isClientSideFailure,
  type RequestFailure,
  type RequestFailureKind,
} from '../http/request-failure.ts';

export const FAILURE_FIXES: Record<RequestFailureKind, string> = {
  production: 'Point it at staging, or at the very origin that staging is treated as.',
  offline: 'Connect to the network, then check again.',
  timeout: 'Check again; if it keeps happening, look for a slow server, an endless body or a firewall that drops bots.',
  dns: 'Check the spelling of the host name, its DNS records and your own connection.',
  refused: 'Check that the server is running and that this computer can reach it.',
  certificate: 'Check that the certificate is current, names this host and comes with its full chain.',
  broken: 'Check again; if it keeps happening, look at the logs of the server and of any proxy on the way.',
  encoding: 'Make the server’s Content-Encoding header match the body that it sends.',
  limit: 'Shorten what is too long: browsers and crawlers have such limits too.',
  'private-address': 'If the private address is yours, check it directly.',
  proxy: 'Check HTTP_PROXY and HTTPS_PROXY and that the proxy can reach this host, or add the host to NO_PROXY.',
  browser: 'Check the URL that the tab ends up on, turn off any blocker for this site, or use the command line.',
};

/**
 * Returns one sentence about a request for `subject` that had no response. A client-side `failure` is not attributed to
 * the site.
 */
export function describeFailedRequest(subject: string, failure: RequestFailure | null): string {
  if (!failure) return `Crawlsight got no response for ${subject}.`;
  return isClientSideFailure(failure)
    ? `Crawlsight could not check ${subject}: ${describeFailure(failure)}.`
    : `Crawlsight got no usable response for ${subject}: ${describeFailure(failure)}.`;
}
