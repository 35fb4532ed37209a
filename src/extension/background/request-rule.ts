import browser from 'webextension-polyfill';
import { ACCEPT_ENCODING } from '../../core/http/content-decoding.ts';
import { REQUEST_HEADERS } from '../../core/http/headers.ts';

const RULE_ID = 1;
const FIRST_HEADER_RULE_ID = 100;
export const FIRST_RENDER_RULE_ID = 200;

/** Request headers that a browser adds automatically and a crawler does not send. */
const BROWSER_HEADERS = [
  'accept-language',
  'sec-ch-ua',
  'sec-ch-ua-mobile',
  'sec-ch-ua-platform',
  'sec-fetch-dest',
  'sec-fetch-mode',
  'sec-fetch-site',
  'sec-fetch-storage-access',
  'priority',
];

/** Replaces the headers that identify the browser. */
export const CRAWLER_HEADER_CHANGES = [
  { header: 'user-agent', operation: 'set' as const, value: REQUEST_HEADERS['user-agent'] },
  ...BROWSER_HEADERS.map((header) => ({ header, operation: 'remove' as const })),
];

/** Matches the extension's own requests. `tabIds` alone would also match the service workers of websites. */
const OWN_REQUEST_CONDITION = {
  initiatorDomains: [location.host],
  tabIds: [-1],
  resourceTypes: ['xmlhttprequest' as const],
};

/**
 * Installs a rule, for the extension's own requests only, that modifies the headers that `fetch` cannot set or remove.
 * With `disablesDecoding`, `fetch` returns the encoded body, while webRequest still reports its Content-Encoding.
 */
export const installRequestRule = ({ disablesDecoding }: { disablesDecoding: boolean }): Promise<void> =>
  browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [RULE_ID],
    addRules: [
      {
        id: RULE_ID,
        condition: OWN_REQUEST_CONDITION,
        action: {
          type: 'modifyHeaders',
          requestHeaders: [
            ...CRAWLER_HEADER_CHANGES,
            ...(disablesDecoding
              ? [{ header: 'accept-encoding', operation: 'set' as const, value: ACCEPT_ENCODING }]
              : []),
          ],
          ...(disablesDecoding && { responseHeaders: [{ header: 'content-encoding', operation: 'remove' }] }),
        },
      },
    ],
  });

/** The request headers that `fetch` cannot set, and those that the rule of `installRequestRule` would overwrite. */
const RULE_HEADER_PATTERN =
  /^(?:accept-(?:charset|language)|access-control-request-.*|cookie2?|date|dnt|origin|priority|referer|set-cookie|user-agent|via|x-http-method(?:-override)?|x-method-override)$/;

const suffixesByHeaders = new Map<string, Promise<string>>();
let headerRuleCount = 0;

/**
 * Returns a suffix for the URL fragment of a request. It selects a rule that sets those of `headers` that `fetch` cannot
 * set, so no other request gets them. A request with an Origin, which a rendered page makes, also gets a Referer. The
 * least recently added rule is replaced.
 */
export async function getHeaderRuleSuffix(headers: Record<string, string> = {}): Promise<string> {
  const requestHeaders = Object.entries({ ...(headers.origin && { referer: `${headers.origin}/` }), ...headers })
    .filter(([header]) => RULE_HEADER_PATTERN.test(header))
    .map(([header, value]) => ({ header, operation: 'set' as const, value }));
  if (requestHeaders.length === 0) return '';
  const maxRuleCount = FIRST_RENDER_RULE_ID - FIRST_HEADER_RULE_ID;
  return suffixesByHeaders.getOrInsertComputed(JSON.stringify(requestHeaders), async () => {
    if (suffixesByHeaders.size >= maxRuleCount) suffixesByHeaders.delete(suffixesByHeaders.keys().next().value!);
    const id = FIRST_HEADER_RULE_ID + (headerRuleCount++ % maxRuleCount);
    const suffix = `-${crypto.randomUUID()}`;
    const condition = { ...OWN_REQUEST_CONDITION, urlFilter: `${suffix}|` };
    await browser.declarativeNetRequest.updateSessionRules({
      removeRuleIds: [id],
      addRules: [{ id, priority: 2, condition, action: { type: 'modifyHeaders', requestHeaders } }],
    });
    return suffix;
  });
}

/** Removes the rules of `getHeaderRuleSuffix`, which may contain a custom header's value. */
export async function removeHeaderRules(): Promise<void> {
  await Promise.allSettled(suffixesByHeaders.values());
  suffixesByHeaders.clear();
  headerRuleCount = 0;
  const rules = await browser.declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules
    .map(({ id }) => id)
    .filter((id) => id >= FIRST_HEADER_RULE_ID && id < FIRST_RENDER_RULE_ID);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
