import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { afterAll, describe, expect, test } from 'vitest';
import { createNodeTransport } from '../../src/node/node-transport.ts';
import { createNodeRenderer } from '../../src/node/renderer/node-renderer.ts';
import { createPageResponse, createTypedResponse, startTestServer } from '../sites/test-server.ts';
import { findDescendantProcesses } from './process-list.ts';
import { renderTestPage } from './render-test-page.ts';
import { rendererCases } from './renderer-cases.ts';

const transport = createNodeTransport({ env: {} });
const renderer = createNodeRenderer({ onUnavailable: (message) => expect.unreachable(message) });
afterAll(async () => {
  transport.close();
  await renderer[Symbol.asyncDispose]();
});

const renderPage = (url: string, abortAfterMs?: number) => renderTestPage(renderer, transport, url, abortAfterMs);
const createScriptPage = (source: string) => createPageResponse(`<script>${source}</script>`);
const createHtmlMatcher = (text: string) => ({ html: expect.stringContaining(text) });

test.for(Object.entries(rendererCases))('%s', ([, runCase]) => runCase(renderPage));

test('opens no connection from the browser', async () => {
  let connectionCount = 0;
  await using server = createServer((socket) => {
    connectionCount++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hosts = ['127.0.0.1', 'localhost'].map((hostname) => `${hostname}:${(server.address() as AddressInfo).port}`);
  const createMarkup = (host: string) => `<link rel="preconnect" href="http://${host}">
    <script type="speculationrules">{"prefetch":[{"urls":["http://${host}/"]}]}</script>
    <script>{
      const worker = new Worker(URL.createObjectURL(new Blob([
        'onmessage = () => { new WebSocket("ws://${host}").onerror = () => postMessage("failed") }'])));
      worker.onmessage = ({ data }) => document.body.append(data);
      worker.postMessage(1);
    }</script>`;
  await using site = await startTestServer({ '/': createPageResponse(hosts.map(createMarkup).join('')) });
  expect(await renderPage(`${site.origin}/`)).toMatchObject(createHtmlMatcher('failedfailed'));
  expect(connectionCount).toBe(0);
});

test('passes a cached script to loadResource for each page, and uses its current response', async () => {
  const createScript = (text: string) => createTypedResponse('text/javascript', `document.body.append('${text}')`);
  await using site = await startTestServer({
    '/a.js': createScript('first'),
    '*': createPageResponse('<script src="/a.js"></script>'),
  });
  for (const path of ['/1', '/2'])
    expect(await renderPage(site.origin + path)).toMatchObject(createHtmlMatcher('first'));
  expect(site.getPaths()).toEqual(['/1', '/a.js', '/2', '/a.js']);
  site.routes['/a.js'] = createScript('second');
  expect(await renderPage(`${site.origin}/3`)).toMatchObject(createHtmlMatcher('second'));
});

test('renders the next page if the previous one blocks its thread when it unloads', async () => {
  await using site = await startTestServer({
    '/1': createScriptPage('onload = () => { document.open(); onpagehide = () => { for (;;); }; document.close(); }'),
    '/2': createScriptPage("document.body.append('second')"),
  });
  await renderPage(`${site.origin}/1`);
  expect(await renderPage(`${site.origin}/2`)).toMatchObject(createHtmlMatcher('second'));
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('limits the memory of array buffers', async () => {
    await using site = await startTestServer({
      '/': createScriptPage(`const buffers = [];
        try { while (buffers.length < 8) buffers.push(new ArrayBuffer(2 ** 29)); } catch { document.body.append('limited'); }`),
    });
    expect(await renderPage(`${site.origin}/`)).toMatchObject(createHtmlMatcher('limited'));
  });

  test('ends the processes of discarded targets, including one in an endless loop', async () => {
    await using site = await startTestServer({
      '/loop': createScriptPage('for (;;);'),
      '/storage': createScriptPage('indexedDB'),
    });
    const countProcesses = () => findDescendantProcesses(process.pid).length;
    await using ownRenderer = createNodeRenderer({ onUnavailable: (message) => expect.unreachable(message) });
    await renderTestPage(ownRenderer, transport, `${site.origin}/storage`);
    const initialCount = countProcesses();
    for (let index = 0; index < 4; index++) {
      await renderTestPage(ownRenderer, transport, `${site.origin}/storage`);
      await renderTestPage(ownRenderer, transport, `${site.origin}/loop`, 300);
    }
    await expect.poll(countProcesses).toBeLessThanOrEqual(initialCount);
  });

  test('repeats a render in a new browser if the browser is killed', async () => {
    let isKilled = false;
    await using site = await startTestServer({
      '/': createScriptPage("fetch('/kill').then(() => document.body.append('done'))"),
      '/kill': () => {
        if (isKilled) return {};
        isKilled = true;
        const [_supervisor, browser] = findDescendantProcesses(process.pid);
        process.kill(browser!, 'SIGKILL');
        return undefined;
      },
    });
    expect(await renderPage(`${site.origin}/`)).toMatchObject(createHtmlMatcher('done'));
    expect(site.getPaths()).toEqual(['/', '/kill', '/kill']);
  });
});
