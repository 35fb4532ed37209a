import { expect } from 'vitest';
import type { RenderedDom, RenderResult } from '../../src/crawler/ports.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  type PageResponseOptions,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';

/** Calls `renderTestPage` in the runtime under test. Concurrent calls share one renderer. */
export type RenderPage = (url: string, abortAfterMs?: number) => Promise<RenderResult | 'aborted'>;
type RendererCase = (renderPage: RenderPage) => Promise<void>;

/** Defines `log(value)`, which appends an `<output>` element, and `getText(url, init)`. */
const PAGE_FUNCTIONS = `<script>
  const log = (value) => document.body.append(Object.assign(document.createElement('output'), { textContent: value }));
  const getText = (url, init) => fetch(url, init).then((response) => response.text()).catch(() => 'failed');
</script>`;

const createScriptPage = (source: string, body = '', options: PageResponseOptions = {}) =>
  createPageResponse(`${body}<script>${source}</script>`, { ...options, head: PAGE_FUNCTIONS + (options.head ?? '') });
const createScriptResponse = (source: string) => createTypedResponse('text/javascript', source);

/** Returns the values that the page passed to `log`, sorted. */
function getLoggedValues(result: RenderResult | 'aborted'): string[] {
  expect(result).toHaveProperty('html');
  return Array.from((result as RenderedDom).html.matchAll(/<output>(.*?)<\/output>/g), ([, value]) => value!).sort();
}

interface PageCase {
  source: string;
  body?: string;
  options?: PageResponseOptions;
  routes?: Routes;
  expectedValues: string[];
  /** Returns the expected fields of the result, if they are not those of an idle page that did not navigate. */
  getExpectedResult?: (origin: string) => Partial<RenderedDom>;
}

/** Creates a case that renders one page, and checks that no URL that contains `/denied` or `/blocked` is requested. */
const createPageCase =
  ({ source, body, options, routes, expectedValues, getExpectedResult }: PageCase): RendererCase =>
  async (renderPage) => {
    await using site = await startTestServer({ '/page': createScriptPage(source, body, options), ...routes });
    const result = await renderPage(`${site.origin}/page`);
    expect(getLoggedValues(result)).toEqual(expectedValues.toSorted());
    expect(result).toMatchObject(
      getExpectedResult?.(site.origin) ?? { finalUrl: `${site.origin}/page`, navigationUrl: null, isIdle: true },
    );
    expect(site.getPaths().filter((path) => /\/denied|\/blocked/.test(path))).toEqual([]);
  };

const createNavigationCase = (source: string, expectedPath: string | null, body = '') =>
  createPageCase({
    source: `log('content'); ${source}`,
    body,
    expectedValues: ['content'],
    getExpectedResult: (origin) => ({
      finalUrl: `${origin}/page`,
      navigationUrl: expectedPath && origin + expectedPath,
    }),
  });

/** Creates a case in which a hostile page does not affect the pages rendered concurrently or afterwards. */
const createHostileCase =
  (source: string, expectedResult: object): RendererCase =>
  async (renderPage) => {
    await using site = await startTestServer({
      '/hostile': createScriptPage(source),
      '/data': createTextResponse('data'),
      '*': createScriptPage("getText('/data').then((text) => setTimeout(log, 100, text + location.pathname))"),
    });
    const paths = ['/1', '/2', '/3'];
    const [hostileResult, ...results] = await Promise.all(
      ['/hostile', ...paths].map((path) => renderPage(site.origin + path)),
    );
    expect(hostileResult).toMatchObject(expectedResult);
    expect(results.map(getLoggedValues)).toEqual(paths.map((path) => [`data${path}`]));
    expect(getLoggedValues(await renderPage(`${site.origin}/4`))).toEqual(['data/4']);
    expect(site.getPaths().filter((path) => path.includes('/blocked'))).toEqual([]);
  };

/** For each kind of state, an expression that is truthy if it is present, and a statement that stores it. */
const STATE_SCRIPTS: Record<string, [read: string, write: string]> = {
  'document.cookie': ['document.cookie', "document.cookie = 'a=1'; document.cookie = 'b=1; path=/echo'"],
  'Set-Cookie': ["document.cookie.includes('c=') || (await getText('/echo')).includes('c=')", "await getText('/set')"],
  cookieStore: ['(await self.cookieStore?.getAll())?.length', "await self.cookieStore?.set('d', '1')"],
  localStorage: ['localStorage.length', 'localStorage.a = 1'],
  sessionStorage: ['sessionStorage.length', 'sessionStorage.a = 1'],
  'window.name': ["name === 'seen'", "name = 'seen'"],
  'history.state': ['history.state', "history.replaceState(1, '')"],
  IndexedDB: [
    `await new Promise((resolve) => Object.assign(indexedDB.open('a'), {
      onupgradeneeded: () => resolve(false), onsuccess: () => resolve(true) }))`,
    '',
  ],
  CacheStorage: ["await self.caches?.has('a')", "await self.caches?.open('a')"],
  'storage written on pagehide': ['localStorage.length', "addEventListener('pagehide', () => (localStorage.a = 1))"],
  'storage of a blank frame': [
    "(self.storage = document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage).length",
    'storage.a = 1',
  ],
};

const createStateCase =
  ([read, write]: [string, string]): RendererCase =>
  async (renderPage) => {
    await using site = await startTestServer({
      '/set': createTextResponse('', { headers: { 'Set-Cookie': 'c=1' } }),
      '/echo': ({ headers }) => createTextResponse(headers.cookie ?? ''),
      '*': createScriptPage(`(async () => { const state = ${read}; ${write}; log(state ? 'present' : 'absent'); })()`),
    });
    const results = [];
    for (const path of ['/1', '/1', '/2']) results.push(await renderPage(site.origin + path));
    results.push(...(await Promise.all(['/3', '/4', '/5', '/6', '/7'].map((path) => renderPage(site.origin + path)))));
    expect(results.flatMap(getLoggedValues)).toEqual(results.map(() => 'absent'));
  };

/** The behaviour that every `Renderer` must have. */
export const rendererCases: Record<string, RendererCase> = {
  'serializes open and closed shadow roots': createPageCase({
    body: '<div id="open"></div><div id="closed"></div>',
    source: `for (const mode of ['open', 'closed'])
      document.getElementById(mode).attachShadow({ mode }).innerHTML = '<output>' + mode + '</output>';`,
    expectedValues: ['open', 'closed'],
  }),
  'runs timers that are due within 5 s': createPageCase({
    source: `setTimeout(() => { log('1 s'); setTimeout(log, 3500, '4.5 s'); }, 1000);
      setTimeout(log, 20000, '20 s'); clearTimeout(setTimeout(log, 10, 'cleared'));
      requestIdleCallback(() => log('idle'));`,
    expectedValues: ['1 s', '4.5 s', 'idle'],
  }),
  'ends a page with an interval and an animation loop': createPageCase({
    source: `let count = 0; setInterval(() => ++count === 3 && log('third'), 100);
      (function animate() { requestAnimationFrame(animate); })();`,
    expectedValues: ['third'],
  }),
  'ends a page that polls': createPageCase({
    source:
      "let count = 0; (function poll() { getText('/data').then(() => { if (++count === 3) log('third'); setTimeout(poll, 500); }); })()",
    routes: { '/data': createTextResponse('data') },
    expectedValues: ['third'],
    getExpectedResult: () => ({ navigationUrl: null }),
  }),
  'returns the DOM at the deadline if a request never ends': createPageCase({
    source: "getText('/pending'); setTimeout(log, 100, 'timer')",
    routes: { '/pending': () => {} },
    expectedValues: ['timer'],
    getExpectedResult: () => ({ isIdle: false }),
  }),
  'waits for a slow response': createPageCase({
    source: "setTimeout(() => getText('/slow').then((text) => setTimeout(log, 100, text)), 100)",
    routes: { '/slow': (_, response) => void setTimeout(() => response.end('slow'), 700) },
    expectedValues: ['slow'],
  }),
  'does not count an earlier wait towards a timeout': createPageCase({
    source: `getText('/slow').then(() =>
      Promise.race([getText('/data'), new Promise((resolve) => setTimeout(resolve, 1400, 'timeout'))]).then(log))`,
    routes: {
      '/slow': (_, response) => void setTimeout(() => response.end('slow'), 1500),
      '/data': createTextResponse('data'),
    },
    expectedValues: ['data'],
  }),
  'runs animation frames and observers in a viewport of 412 by 10,000 px': createPageCase({
    body: '<p id="near" style="margin-top:9000px">a</p><p id="far" style="margin-top:5000px">b</p>',
    source: `log(innerWidth + 'x' + innerHeight); log(matchMedia('(max-width: 500px)').matches);
      log(document.visibilityState);
      const observer = new IntersectionObserver((entries) => {
        for (const { isIntersecting, target } of entries) if (isIntersecting) requestAnimationFrame(() => log(target.id));
      });
      observer.observe(near); observer.observe(far);
      new ResizeObserver((_, resizeObserver) => { resizeObserver.disconnect(); log('resized'); }).observe(near);`,
    expectedValues: ['412x10000', 'true', 'visible', 'near', 'resized'],
  }),
  'waits for work on other threads': createPageCase({
    source: `(async () => {
      await crypto.subtle.digest('SHA-256', new Uint8Array(1e6));
      await WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
      await new Blob(['a']).text();
      setTimeout(log, 100, 'done');
    })()`,
    expectedValues: ['done'],
  }),
  'waits for a dedicated worker': createPageCase({
    source: `const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => postMessage(1)'])));
      worker.onmessage = () => setTimeout(log, 100, 'done');
      worker.postMessage(1);`,
    expectedValues: ['done'],
  }),
  'waits for a chain of messages': createPageCase({
    source: `const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => (data < 300 ? port2.postMessage(data + 1) : log('done'));
      port2.postMessage(0);`,
    expectedValues: ['done'],
  }),
  'does not wait for a response body that the page ignores': createPageCase({
    source: "fetch('/large').then(() => setTimeout(log, 100, 'done'))",
    routes: { '/large': createTextResponse('a'.repeat(1.9e6)) },
    expectedValues: ['done'],
  }),
  'settles the promises that a browser settles when it paints': createPageCase({
    source: `document.fonts.ready.then(() => log('fonts'));
      document.startViewTransition(() => log('transition'));
      document.body.animate({ opacity: [0, 1] }, 200).finished.then(() => log('animation'));`,
    expectedValues: ['fonts', 'transition', 'animation'],
  }),
  'applies stylesheets': createPageCase({
    options: { head: '<link rel="stylesheet" href="/a.css">' },
    source: 'log(getComputedStyle(document.body).marginTop)',
    routes: { '/a.css': createTypedResponse('text/css', 'body { margin: 3px }') },
    expectedValues: ['3px'],
  }),
  'sends GET and POST by fetch and XMLHttpRequest': createPageCase({
    source: `getText('/echo').then(log);
      getText('/echo', { method: 'POST', body: 'é' }).then(log);
      getText('/echo', { method: 'POST', body: new Blob(['blob']) }).then(log);
      fetch('/missing').then(({ status }) => log(status));
      for (const isAsync of [true, false]) {
        const request = new XMLHttpRequest();
        request.open('POST', '/echo', isAsync);
        request.onload = () => log(request.responseText);
        request.send(isAsync ? 'async' : 'sync');
      }`,
    routes: {
      '/echo': async ({ method }, { req }) =>
        createTextResponse(`${method}:${Buffer.concat(await req.toArray()).toString()}`),
    },
    expectedValues: ['GET:', 'POST:é', 'POST:blob', '404', 'POST:async', 'POST:sync'],
  }),
  'loads modules and dynamic imports': createPageCase({
    body: '<script type="module" src="/js/main.js"></script>',
    source: '',
    routes: {
      '/js/main.js': createScriptResponse("import a from './a.js'; log(a); log((await import('./b.js')).default)"),
      '/js/a.js': createScriptResponse("export default 'static'"),
      '/js/b.js': createScriptResponse("export default 'dynamic'"),
    },
    expectedValues: ['static', 'dynamic'],
  }),
  'follows redirects of resources, except to a denied URL': createPageCase({
    body: '<script src="/old.js"></script>',
    source: "fetch('/old').then(({ url }) => log(new URL(url).pathname)); getText('/exit').then(log)",
    routes: {
      '/old.js': createRedirectResponse('/new.js'),
      '/new.js': createScriptResponse("log('script')"),
      '/old': createRedirectResponse('/new', 302),
      '/new': createTextResponse('new'),
      '/exit': createRedirectResponse('/denied'),
    },
    expectedValues: ['script', '/new', 'failed'],
  }),
  'decodes a script with the encoding of the page': createPageCase({
    source: '',
    routes: {
      '/page': createTypedResponse(
        'text/html; charset=windows-1252',
        Buffer.from(`${PAGE_FUNCTIONS}<output>à</output><script src="/a.js"></script>`, 'latin1'),
      ),
      '/a.js': createTypedResponse('text/javascript', Buffer.from("log('é')", 'latin1')),
    },
    expectedValues: ['à', 'é'],
  }),
  'enforces CORS': async (renderPage) => {
    const corsHeaders = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Allow-Headers': '*' };
    await using api = await startTestServer({
      '/public': createTextResponse('public', { headers: corsHeaders }),
      '/private': createTextResponse('private'),
      '/echo': ({ headers: { origin = '' } }) =>
        createTextResponse('origin', { headers: { 'Access-Control-Allow-Origin': origin } }),
    });
    await using site = await startTestServer({
      '/': createScriptPage(`getText('${api.origin}/public').then(log); getText('${api.origin}/private').then(log);
        getText('${api.origin}/echo').then(log);
        getText('${api.origin}/public', { method: 'POST', headers: { 'x-key': '1' } }).then((text) => log('preflight ' + text));`),
    });
    expect(getLoggedValues(await renderPage(`${site.origin}/`))).toEqual([
      'failed',
      'origin',
      'preflight public',
      'public',
    ]);
  },
  'renders a page that forbids framing': createPageCase({
    options: { headers: { 'X-Frame-Options': 'DENY', 'Content-Security-Policy': "frame-ancestors 'none'" } },
    source: "log('content')",
    expectedValues: ['content'],
  }),
  'identifies itself as Crawlsight': async (renderPage) => {
    await using site = await startTestServer({ '/': createScriptPage("log(navigator.userAgent); getText('/data')") });
    expect(getLoggedValues(await renderPage(`${site.origin}/`))).toEqual([expect.stringContaining('Crawlsight')]);
    expect(site.getPaths()).toContain('/data');
    for (const { headers } of site.requests) expect(headers['user-agent']).toContain('Crawlsight');
  },

  'records the first navigation': createNavigationCase(
    "location.replace('/blocked/1'); location = '/blocked/2'",
    '/blocked/1',
  ),
  'records a delayed navigation': createNavigationCase(
    "setTimeout(() => location.assign('/blocked'), 2000)",
    '/blocked',
  ),
  'records a click on a link': createNavigationCase('link.click()', '/blocked', '<a id="link" href="/blocked">a</a>'),
  'does not record a reload': createNavigationCase('location.reload()', null),
  'does not record a meta refresh': createNavigationCase(
    '',
    null,
    '<meta http-equiv="refresh" content="1; url=/blocked">',
  ),
  'does not submit forms': createNavigationCase(
    'for (const form of document.forms) { form.submit(); form.requestSubmit(); }',
    null,
    '<form action="/blocked/get"></form><form method="post" action="/blocked/post" target="_blank"></form>',
  ),
  'allows same-document navigations': createPageCase({
    source: "onhashchange = () => log(location.hash); history.pushState(null, '', '/next'); location.replace('#/')",
    expectedValues: ['#/'],
    getExpectedResult: (origin) => ({ finalUrl: `${origin}/next#/`, navigationUrl: null }),
  }),

  ...Object.fromEntries(
    Object.entries(STATE_SCRIPTS).map(([name, scripts]) => [`isolates ${name}`, createStateCase(scripts)]),
  ),

  'blocks images, media, fonts, frames and side channels': createPageCase({
    options: { head: '<link rel="prefetch" href="/blocked/prefetch"><link rel="icon" href="/blocked/icon">' },
    body: `<img src="/blocked/image"><video src="/blocked/video" autoplay></video><iframe src="/blocked/frame"></iframe>
      <object data="/blocked/object"></object>
      <style>@font-face { font-family: a; src: url(/blocked/font) } body { font-family: a; background: url(/blocked/background) }</style>`,
    source: `navigator.sendBeacon('/blocked/beacon');
      new WebSocket('ws://' + location.host + '/blocked/socket').addEventListener('open', () => log('open'));
      new EventSource('/blocked/events');
      navigator.serviceWorker?.register('/blocked/service-worker.js').catch(() => {});
      if (self.SharedWorker) new SharedWorker('/blocked/shared-worker.js');
      document.domain = document.domain;
      onload = () => log('loaded');`,
    expectedValues: ['loaded'],
  }),
  'sends no denied request': createPageCase({
    options: { head: '<link rel="stylesheet" href="/denied/a.css"><script src="/denied/a.js"></script>' },
    source: `getText('/denied/fetch').then(log); getText('/blocked', { method: 'DELETE' }).then(log);
      import('/denied/module.js').catch(() => log('failed'));
      const request = new XMLHttpRequest(); request.open('GET', '/denied/xhr'); request.onerror = () => log('failed'); request.send();
      document.body.appendChild(document.createElement('iframe')).contentWindow.fetch('/denied/frame').catch(() => {});`,
    expectedValues: ['failed', 'failed', 'failed', 'failed'],
  }),
  'sends no denied request from a worker': createPageCase({
    source: `const source = 'fetch("' + origin + '/denied/fetch"); new WebSocket("ws://' + location.host + '/blocked/socket")';
      new Worker(URL.createObjectURL(new Blob([source])));
      getText('/slow').then(log);`,
    routes: { '/slow': (_, response) => void setTimeout(() => response.end('slow'), 500) },
    expectedValues: ['slow'],
  }),
  'rejects when the caller aborts': async (renderPage) => {
    await using site = await startTestServer({
      '/busy': createScriptPage("getText('/pending')"),
      '/pending': () => {},
      '/next': createScriptPage("log('next')"),
    });
    expect(await renderPage(`${site.origin}/busy`, 300)).toBe('aborted');
    expect(getLoggedValues(await renderPage(`${site.origin}/next`))).toEqual(['next']);
  },

  'contains an endless loop': createHostileCase('for (;;);', { failure: 'timeout' }),
  'contains unbounded memory use': createHostileCase(
    'const arrays = []; for (;;) arrays.push(new Array(1e6).fill(0.5));',
    { failure: expect.stringMatching(/^(?:crash|timeout)$/) },
  ),
  'contains an oversized DOM': createHostileCase(
    "document.body.hidden = true; document.body.append('a'.repeat(40e6))",
    { failure: 'limit' },
  ),
  'contains a flood of requests': createHostileCase(
    "log('content'); for (let count = 0; count < 40; count++) getText('/denied', { method: 'POST', body: 'a'.repeat(1e6) })",
    { html: expect.stringContaining('<output>content</output>') },
  ),
  'contains dialogs and pop-ups': createHostileCase(
    "alert(1); print(); onbeforeunload = () => 'stay'; log([confirm(1), prompt(1), open('/blocked')].map(String)); close()",
    { html: expect.stringContaining('<output>false,null,null</output>') },
  ),
  'contains downloads': createHostileCase(
    `for (const attributes of [{ download: 'a' }, { target: '_blank' }])
      Object.assign(document.createElement('a'), { href: '/blocked', ...attributes }).click();`,
    { navigationUrl: null, isIdle: true },
  ),
  'contains frame busting': createHostileCase("log('content'); if (top !== self) top.location = '/blocked'", {
    html: expect.stringContaining('<output>content</output>'),
    navigationUrl: null,
  }),
  'contains a forged result': createHostileCase(
    `log('content');
    const forged = { html: 'forged', finalUrl: 'https://forged.test/', navigationUrl: null, isIdle: true };
    for (const target of [parent, self]) target.postMessage(forged, '*');
    JSON.stringify = Array.prototype.join = String.prototype.replace = () => 'forged';
    Object.prototype.toJSON = () => forged;
    Object.defineProperty(Node.prototype, 'childNodes', { get: () => [] });
    Object.defineProperty(Element.prototype, 'outerHTML', { get: () => 'forged' });`,
    { html: expect.stringContaining('<output>content</output>'), finalUrl: expect.stringMatching(/\/hostile$/) },
  ),
};
