import { auditSite } from '../../../src/core/audit/audit.ts';
import { createRun } from '../../../src/core/model/run.ts';
import { createSettings, getPaceSettings } from '../../../src/core/model/settings.ts';
import { Site } from '../../../src/core/model/site.ts';
import { isPrivateHost } from '../../../src/core/url/private-address.ts';
import { getBotProfile } from '../../../src/core/verdict/bots/bot-registry.ts';
import { executeCrawl } from '../../../src/crawler/jobs/crawl.ts';
import { PageChecker } from '../../../src/crawler/jobs/page-checker.ts';

export const FAKE_WEB_ORIGIN = 'https://www.example.com';

/** Creates a fake clock that advances to the next timer whenever the event loop is otherwise idle. */
export function createFakeClock(startTime = new Date(2027, 0, 5, 12).getTime()) {
  let now = startTime;
  const timers = new Set<{ dueAt: number; fire: () => void }>();
  const fireNextTimer = () => {
    const [nextTimer] = [...timers].sort((a, b) => a.dueAt - b.dueAt);
    if (!nextTimer) return;
    timers.delete(nextTimer);
    now = Math.max(now, nextTimer.dueAt);
    nextTimer.fire();
  };
  return {
    now: () => now,
    sleep: (latencyMs, signal) =>
      new Promise<void>((resolve, reject) => {
        signal.throwIfAborted();
        const onAbort = () => {
          timers.delete(timer);
          reject(signal.reason);
        };
        const timer = { dueAt: now + latencyMs, fire: () => (signal.removeEventListener('abort', onAbort), resolve()) };
        timers.add(timer);
        signal.addEventListener('abort', onAbort);
        setImmediate(fireNextTimer);
      }),
  };
}

/**
 * Creates an in-memory transport for `routes`. A route is looked up by URL, then by path and query, by path, and by
 * `*`. Its value is a `ResponseSpec`, `{ failure }`, or a function that returns either. The `ms` property sets the
 * response latency.
 */
export function createFakeWeb(routes, clock = createFakeClock()) {
  const requests: { url: string; path: string; requestedAt: number; inFlight: number; headers?: object }[] = [];
  let inFlight = 0;
  const transport = {
    async get({ url, postBody, headers: requestHeaders, allowPrivate, getMaxBodyBytes, signal }) {
      const { origin, pathname, search, hostname, searchParams } = new URL(url);
      if (isPrivateHost(hostname) && !allowPrivate) return { failure: { kind: 'private-address', detail: '' } };
      const path = origin === FAKE_WEB_ORIGIN ? pathname + search : url;
      requests.push({ url, path, requestedAt: clock.now(), inFlight: ++inFlight, headers: requestHeaders, postBody });
      try {
        const hits = requests.filter((request) => request.url === url).length;
        const isWellKnownPath = ['/robots.txt', '/sitemap.xml'].includes(pathname);
        const route = routes[path] ??
          routes[path.split('?')[0]] ??
          (isWellKnownPath ? null : routes['*']) ?? { status: 404 };
        const response =
          typeof route === 'function' ? route({ path, hits, query: searchParams, headers: requestHeaders }) : route;
        await clock.sleep(response.ms ?? 10, signal);
        if (response.failure) return { failure: { kind: response.failure, detail: '' } };
        const status = response.status ?? 200;
        const headers = Object.entries(response.headers ?? {}).flatMap(([name, values]) =>
          [values].flat().map((value) => [name.toLowerCase(), value]),
        );
        const body = new Uint8Array(Buffer.from(response.body ?? ''));
        const limit = getMaxBodyBytes(status, headers);
        const latencyMs = response.ms ?? 10;
        return {
          status,
          headers,
          hasJoinedHeaders: response.joined ?? false,
          body: body.slice(0, limit),
          isTruncated: body.length > limit,
          isPrivateAddress: false,
          firstByteMs: latencyMs,
          lastByteMs: latencyMs,
        };
      } finally {
        inFlight--;
      }
    },
  };
  return { transport, clock, routes, requests, getPaths: () => requests.map(({ path }) => path) };
}

/** Creates an in-memory store that clones each committed value, like a database. */
export function createMemoryStore() {
  const store = {
    storesText: false,
    run: null,
    batches: [],
    commit: async (run, batch) => {
      store.run = structuredClone(run);
      if (batch) store.batches.push(structuredClone(batch));
    },
  };
  return store;
}

/** Tests are not type-checked, so a misspelt setting would otherwise be ignored. */
function assertKnownSettings(overrides) {
  const unknownKey = Object.keys(overrides).find((key) => !(key in createSettings('crawl', '')));
  if (unknownKey) throw new Error(`"${unknownKey}" is not a setting.`);
}

/** Crawls `web`, or resumes the run in `store`. The returned audit is computed only from the stored records. */
export async function crawlFakeWeb(
  web,
  overrides = {},
  { store = createMemoryStore(), signal = new AbortController().signal, ...options } = {},
) {
  const run =
    store.run ?? createRun('run', createSettings('crawl', `${FAKE_WEB_ORIGIN}/`, { pace: 'owner' }), web.clock.now());
  assertKnownSettings(overrides);
  Object.assign(run.settings, overrides.pace && getPaceSettings(overrides.pace), overrides);
  const loadStoredSite = () => {
    const site = new Site(run.settings);
    for (const batch of store.batches) site.applyBatch(batch);
    return site;
  };
  await executeCrawl(run, loadStoredSite(), { ...web, store }, { signal, ...options });
  const audit = auditSite(loadStoredSite(), getBotProfile(run.settings.botId));
  return { run, audit, store, findPage: (path) => audit.findPageByUrl(new URL(path, FAKE_WEB_ORIGIN).href) };
}

export async function checkFakeWebPage(web, path, overrides = {}) {
  assertKnownSettings(overrides);
  const check = new PageChecker(createSettings('check', new URL(path, FAKE_WEB_ORIGIN).href, overrides), web, {
    signal: new AbortController().signal,
  });
  await check.fetchStartPage();
  await check.fetchRelatedResources();
  const audit = auditSite(check.site, getBotProfile(check.site.settings.botId));
  return { check, audit, findPage: (targetPath) => audit.findPageByUrl(new URL(targetPath, FAKE_WEB_ORIGIN).href) };
}
