import type { Challenge } from './challenge.ts';
import { getHeaderValues, type HeaderLines } from './headers.ts';

interface FirewallHeaderMarker {
  vendor: string;
  header: string;
  valuePattern: RegExp;
  /** Restricts the marker to these status codes, for a header that normal responses also have. */
  statuses?: number[];
}

const ANY_VALUE = /./;

/** Response headers which indicate that a firewall, not the origin server, generated the response. */
const FIREWALL_HEADER_MARKERS: FirewallHeaderMarker[] = [
  { vendor: 'Cloudflare', header: 'cf-mitigated', valuePattern: /challenge/i },
  { vendor: 'AWS WAF', header: 'x-amzn-waf-action', valuePattern: /challenge|captcha/i },
  { vendor: 'Vercel', header: 'x-vercel-mitigated', valuePattern: /challenge|deny/i },
  { vendor: 'SiteGround', header: 'sg-captcha', valuePattern: /challenge/i },
  { vendor: 'Sucuri', header: 'x-sucuri-block', valuePattern: ANY_VALUE },
  { vendor: 'DataDome', header: 'x-datadome', valuePattern: ANY_VALUE, statuses: [403] },
  { vendor: 'Imperva', header: 'x-iinfo', valuePattern: ANY_VALUE, statuses: [403] },
  { vendor: 'Kasada', header: 'x-kpsdk-ct', valuePattern: ANY_VALUE, statuses: [403, 429] },
  { vendor: 'Akamai', header: 'server', valuePattern: /^AkamaiGHost/i, statuses: [403] },
];

/** The non-standard status code of Shopify's "Security Rejection". */
const SHOPIFY_REJECTION_STATUS = 430;

/** Returns the challenge that `status` and `headers` indicate, or null if they match no firewall. */
export function detectHeaderChallenge(status: number, headers: HeaderLines): Challenge | null {
  for (const { vendor, header, valuePattern, statuses } of FIREWALL_HEADER_MARKERS) {
    if (statuses && !statuses.includes(status)) continue;
    const matchedValue = getHeaderValues(headers, header).find((text) => valuePattern.test(text));
    if (matchedValue !== undefined)
      return { code: 'firewall', vendor, marker: `${header}: ${matchedValue.slice(0, 60)}` };
  }
  return status === SHOPIFY_REJECTION_STATUS
    ? { code: 'firewall', vendor: 'Shopify’s bot protection', marker: `HTTP ${status}` }
    : null;
}
