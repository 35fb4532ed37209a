import { readFileSync } from 'node:fs';
import {
  createPageResponse,
  createTextResponse,
  createTypedResponse,
  type Routes,
  startTestServer,
  type TestServer,
} from '../sites/test-server.ts';
import { resolveInstalledFile } from './build-cache.ts';

const CHAPTERS = ['install', 'configure', 'deploy'];

const MARKDOWN_BY_PATH = {
  '/README.md':
    '# Kettle manual\n\nKettle schedules jobs on one machine. Begin with [the installation](/guide/install).',
  '/_sidebar.md': ['- [Home](/)', ...CHAPTERS.map((name) => `- [How to ${name}](/guide/${name})`)].join('\n'),
  '/drafts/plugins.md': '# Plugins\n\nThis draft describes an interface that no release of Kettle contains yet.',
  ...Object.fromEntries(
    CHAPTERS.map((name) => [
      `/guide/${name}.md`,
      `# How to ${name}\n\nThis chapter lists the steps to ${name} Kettle. See also [the plugins](/drafts/plugins).`,
    ]),
  ),
};

/** A docsify plugin that sets a canonical link on each page, or `noindex` on a draft. Runs in the browser. */
function registerHeadTags(hook: { doneEach: (listener: () => void) => void }, docsify: { route: { path: string } }) {
  hook.doneEach(() => {
    document.querySelector('#head-tag')?.remove();
    document.head.insertAdjacentHTML(
      'beforeend',
      docsify.route.path.startsWith('/drafts/')
        ? '<meta id="head-tag" name="robots" content="noindex">'
        : `<link id="head-tag" rel="canonical" href="${location.origin}${location.pathname}">`,
    );
  });
}

/** Serves a docsify manual. In `hash` mode, every route is a fragment of the home page's URL. */
export function startDocsifySite(routerMode: 'hash' | 'history'): Promise<TestServer> {
  const config = {
    name: 'Kettle',
    routerMode,
    basePath: '/',
    loadSidebar: true,
    alias: { '/.*/_sidebar.md': '/_sidebar.md' },
    // The default emoji are images on another host.
    nativeEmoji: true,
  };
  const shellResponse = createPageResponse(
    `<div id="app"></div>
    <script>window.$docsify = { ...${JSON.stringify(config)}, plugins: [${String(registerHeadTags)}] };</script>
    <script src="/docsify.min.js"></script>`,
    { title: 'Kettle', head: '<link rel="stylesheet" href="/core.min.css">' },
  );
  const readDistributionFile = (path: string) => readFileSync(resolveInstalledFile(`docsify/dist/${path}`));
  const routes: Routes = {
    '/': shellResponse,
    '/docsify.min.js': createTypedResponse('text/javascript; charset=utf-8', readDistributionFile('docsify.min.js')),
    '/core.min.css': createTypedResponse('text/css', readDistributionFile('themes/core.min.css')),
    '*': ({ path }) => (routerMode === 'history' && !path.includes('.') ? shellResponse : { status: 404 }),
  };
  for (const [path, markdown] of Object.entries(MARKDOWN_BY_PATH)) routes[path] = createTextResponse(markdown);
  return startTestServer(routes);
}
