import { createHtmlResponse } from '../../../sites/responses.ts';
import { createFakeWeb } from '../fake-web.ts';

export const PROSE = `<h1>Teas</h1><p>${'Sencha is steamed, rolled and dried within a day of the harvest. '.repeat(5)}</p>`;
const SCRIPT = '<script src="/app.js"></script>';

export const createShell = (head = '') =>
  createHtmlResponse(`<!doctype html><title>App</title>${head}<div id="app"></div>${SCRIPT}`);
export const createScriptedPage = (body = '', head = '') =>
  createHtmlResponse(`<!doctype html><title>Page</title>${head}${PROSE}${body}${SCRIPT}`);

/**
 * Creates a fake web whose renderer calls `runScripts` in place of a page's scripts. It returns markup to add as `head`
 * and `body`, or fields of a `RenderResult`. `load` resolves with a resource's text, or null if it was not loaded.
 */
export function createRenderingWeb(routes, runScripts: (page) => unknown = () => ({})) {
  const web = createFakeWeb({ '/app.js': { body: '' }, ...routes });
  const renderedPaths: string[] = [];
  const renderer = {
    async render(url, { html }, { loadResource }) {
      const { pathname, search } = new URL(url);
      renderedPaths.push(pathname + search);
      const load = async (target, request = {}) => {
        const response = await loadResource({
          url: new URL(target, url).href,
          method: 'GET',
          type: 'fetch',
          ...request,
        });
        return response?.status === 200 ? new TextDecoder().decode(response.body) : null;
      };
      await load('/app.js', { type: 'script' });
      const {
        head = '',
        body = '',
        ...result
      } = ((await runScripts({ path: pathname + search, load })) ?? {}) as Record<string, string>;
      if (result.failure) return result;
      const dom = html.replace('</title>', `</title>${head}`) + (body ?? '');
      return { html: dom, finalUrl: url, navigationUrl: null, isIdle: true, ...result };
    },
  };
  return { ...web, renderer, renderedPaths };
}
