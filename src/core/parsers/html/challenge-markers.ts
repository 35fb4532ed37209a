/**
 * Markup that occurs in a firewall's challenge page but not in the passive script that the firewall injects into normal
 * pages.
 */
export interface ChallengeMarker {
  vendor: string;
  element: string;
  /** The attribute that `pattern` must match. If omitted, `pattern` is matched against the script text. */
  attribute?: string;
  /** Must be unanchored, because it is also used to prefilter the entire document. */
  pattern: RegExp;
  /**
   * Set if normal pages may also have the marker. It then matches only a page without content or other script files.
   */
  requiresBareDocument?: true;
}

export const CHALLENGE_MARKERS: readonly ChallengeMarker[] = [
  { vendor: 'Anubis', element: 'script', attribute: 'id', pattern: /\banubis_(?:challenge|version)\b/ },
  { vendor: 'Anubis', element: 'script', attribute: 'src', pattern: /\/\.within\.website\/x\/cmd\/anubis\// },
  { vendor: 'go-away', element: 'script', attribute: 'src', pattern: /\/go-away\/cmd\/go-away\/challenge\// },
  { vendor: 'Imperva', element: 'iframe', attribute: 'src', pattern: /\/_Incapsula_Resource\?/ },
  {
    vendor: 'Imperva',
    element: 'script',
    attribute: 'src',
    pattern: /\/_Incapsula_Resource\?(?![^\s"'>]{0,200}\b(?:ns|cb)=)/,
    requiresBareDocument: true,
  },
  { vendor: 'Imperva', element: 'script', pattern: /\breeseSkipExpirationCheck\b/ },
  { vendor: 'Cloudflare', element: 'script', pattern: /\b_cf_chl_opt\b/ },
  { vendor: 'AWS WAF', element: 'script', pattern: /\bgokuProps\b/ },
  { vendor: 'DataDome', element: 'script', attribute: 'src', pattern: /\.captcha-delivery\.com\// },
  { vendor: 'DataDome', element: 'iframe', attribute: 'src', pattern: /\.captcha-delivery\.com\// },
  { vendor: 'HUMAN', element: 'script', attribute: 'src', pattern: /\/\/captcha\.px-c(?:dn|loud)\.net\// },
  { vendor: 'HUMAN', element: 'div', attribute: 'id', pattern: /\bpx-captcha\b/ },
  { vendor: 'Akamai', element: 'meta', attribute: 'content', pattern: /[?&]bm-verify=/ },
  { vendor: 'Akamai', element: 'div', attribute: 'id', pattern: /\bsec-if-cpt-container\b/ },
  { vendor: 'F5', element: 'script', attribute: 'src', pattern: /\/TSPD\//, requiresBareDocument: true },
  { vendor: 'Sucuri', element: 'script', pattern: /\bsucuri_cloudproxy_js\b/ },
  { vendor: 'DDoS-Guard', element: 'script', attribute: 'src', pattern: /\/\.well-known\/ddos-guard\/js-challenge\// },
  { vendor: 'SiteGround', element: 'meta', attribute: 'content', pattern: /\/\.well-known\/sgcaptcha\// },
  { vendor: 'Imunify360', element: 'form', attribute: 'id', pattern: /\bwsidchk-form\b/ },
  { vendor: 'nginx testcookie', element: 'script', pattern: /\bslowAES\.decrypt\b/, requiresBareDocument: true },
];
