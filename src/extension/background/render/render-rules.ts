import browser from 'webextension-polyfill';
import { FRAME_MARKER_URL } from '../../messages/render-protocol.ts';
import { CRAWLER_HEADER_CHANGES, FIRST_RENDER_RULE_ID } from '../request-rule.ts';

/** A declarativeNetRequest rule without an id. The polyfill's types lack `topDomains`. */
export interface RenderRule {
  priority: number;
  condition: object;
  action: object;
}

/** A rule modifies headers only if its priority exceeds that of the rule that allows the request. */
const PRIORITY = { block: 1, allow: 2, modify: 3, override: 4 };

/**
 * Page frames inherit this policy from their host frame. It blocks every request except for scripts and stylesheets. It
 * blocks all workers, because no rule for the offscreen document matches the requests of a shared or service worker.
 */
const HOST_POLICY = [
  "default-src 'none'",
  "script-src http: https: data: blob: 'unsafe-inline' 'unsafe-eval'",
  "style-src http: https: data: blob: 'unsafe-inline'",
  `connect-src data: blob: ${FRAME_MARKER_URL}`,
  'img-src data: blob:',
  'frame-src blob:',
  "worker-src 'none'",
  "form-action 'none'",
].join('; ');

const REMOVED_HOST_HEADERS = [
  'clear-site-data',
  'content-disposition',
  'content-security-policy-report-only',
  'cross-origin-embedder-policy',
  'cross-origin-resource-policy',
  'integrity-policy',
  'link',
  'refresh',
  'x-frame-options',
];

const setHeaders = (headers: Record<string, string>): object[] =>
  Object.entries(headers).map(([header, value]) => ({ header, operation: 'set', value }));
const removeHeaders = (names: string[]): object[] => names.map((header) => ({ header, operation: 'remove' }));

const createRule = (priority: number, condition: object, action: object): RenderRule => ({
  priority,
  condition: { topDomains: [location.host], ...condition },
  action,
});
const createHeaderRule = (condition: object, changes: object): RenderRule =>
  createRule(PRIORITY.modify, condition, { type: 'modifyHeaders', ...changes });

/** Returns the rules that block every request of a render, and set the headers of those that another rule allows. */
export const createBaseRules = (): RenderRule[] => [
  // `topDomains` also matches the requests of the background script and of extension pages.
  createRule(PRIORITY.block, { excludedInitiatorDomains: [location.host] }, { type: 'block' }),
  createRule(PRIORITY.block, { resourceTypes: ['sub_frame'] }, { type: 'block' }),
  createHeaderRule(
    { resourceTypes: ['sub_frame', 'script', 'stylesheet'] },
    {
      requestHeaders: [...CRAWLER_HEADER_CHANGES, ...removeHeaders(['cookie'])],
      responseHeaders: removeHeaders(['set-cookie', 'nel', 'report-to', 'reporting-endpoints']),
    },
  ),
  // A host frame only provides an origin, so its markup is not parsed.
  createHeaderRule(
    { resourceTypes: ['sub_frame'] },
    {
      responseHeaders: [
        ...removeHeaders(REMOVED_HOST_HEADERS),
        ...setHeaders({
          'content-type': 'text/plain; charset=utf-8',
          'content-security-policy': HOST_POLICY,
          // On a secure origin, this prevents a tab that opens later from sharing the frame's process.
          'document-isolation-policy': 'isolate-and-credentialless',
          'x-content-type-options': 'nosniff',
          // Blocks WebRTC in Chromium 152 and later, also in frames that have no page guards.
          'connection-allowlist': '("*://*:*" "blob:*");webrtc=block;redirects=allow',
          'x-dns-prefetch-control': 'off',
        }),
      ],
    },
  ),
  // Credentialless frames bypass the disk cache, so this affects only the memory cache of the host frame's process.
  createHeaderRule(
    { resourceTypes: ['script', 'stylesheet'] },
    {
      responseHeaders: [
        ...removeHeaders(['age', 'pragma', 'vary']),
        ...setHeaders({ 'cache-control': 'max-age=31536000' }),
      ],
    },
  ),
];

/** Returns a rule that allows exactly `url`, if a document on `initiatorHostname` requests it as `resourceTypes`. */
export function createAllowRule(url: string, initiatorHostname: string, resourceTypes: string[]): RenderRule {
  // A URL filter cannot escape its special characters, and a regular expression has a small size limit.
  const filter = /[*^|]/.test(url)
    ? { regexFilter: `^${url.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$` }
    : { urlFilter: `|${url}|` };
  const condition = { ...filter, isUrlFilterCaseSensitive: true, initiatorDomains: [initiatorHostname], resourceTypes };
  return createRule(PRIORITY.allow, condition, { type: 'allow' });
}

/** Returns the rules that set `headers`, overriding the base rules, on requests from `initiatorHostname` to `origin`. */
export function createOriginHeaderRules(
  origin: string,
  initiatorHostname: string,
  headers: Record<string, string>,
): RenderRule[] {
  const requestHeaders = setHeaders(headers);
  const condition = {
    urlFilter: `|${origin}/`,
    initiatorDomains: [initiatorHostname],
    resourceTypes: initiatorHostname === location.host ? ['sub_frame'] : ['script', 'stylesheet'],
  };
  return requestHeaders.length > 0
    ? [createRule(PRIORITY.override, condition, { type: 'modifyHeaders', requestHeaders })]
    : [];
}

/** Adds the session rules of one offscreen document. */
export class RuleWriter {
  #pendingRules: RenderRule[] = [];
  #pendingUpdate: Promise<void> | null = null;
  #lastUpdate: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  ruleCount = 0;

  /** Resolves when `rules` are in force. Calls share an update, because the browser re-indexes all rules for each. */
  async addRules(rules: RenderRule[]): Promise<void> {
    this.#pendingRules.push(...rules);
    const update = (this.#pendingUpdate ??= this.#lastUpdate.then(() => this.#writeRules(this.#takePendingRules())));
    this.#lastUpdate = update.catch(() => {});
    // One invalid rule fails the whole update.
    await update.catch(() => this.#writeRules(rules));
  }

  /** Rejects further rules, and resolves when no update is in progress. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#lastUpdate;
  }

  #takePendingRules(): RenderRule[] {
    this.#pendingUpdate = null;
    return this.#pendingRules.splice(0);
  }

  async #writeRules(rules: RenderRule[]): Promise<void> {
    if (this.#isClosed) throw new Error('The render session is closed.');
    const addRules = rules.map((rule) => ({ ...rule, id: FIRST_RENDER_RULE_ID + this.ruleCount++ }));
    await browser.declarativeNetRequest.updateSessionRules({ addRules } as object);
  }
}

export async function removeRenderRules(): Promise<void> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules.map(({ id }) => id).filter((id) => id >= FIRST_RENDER_RULE_ID);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
