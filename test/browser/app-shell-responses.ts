import type { CrawlDefaults } from '../../src/extension/storage/crawl-defaults.ts';
import { createPageResponse, createTextResponse, renderLinks } from '../sites/test-server.ts';

/** Creates an app shell that inserts the markup at `dataUrl`. */
export const createDataShellResponse = (dataUrl: string) =>
  createPageResponse(`<div id="app"></div><script>
    fetch('${dataUrl}').then((response) => response.text()).then((markup) => (app.innerHTML = markup));
  </script>`);

export const DATA_SHELL_RESPONSE = createDataShellResponse('/api/page');

export const DATA_RESPONSE = {
  ...createTextResponse(`<p>${'Words that arrive from the API. '.repeat(10)}</p>${renderLinks('/from-api')}`),
  headers: { 'Content-Type': 'text/plain', 'Access-Control-Allow-Origin': '*' },
};

export const NO_RENDER_DEFAULTS: CrawlDefaults = {
  maxPages: 100,
  order: 'breadth',
  pace: 'polite',
  render: 'never',
  contactEmail: null,
  quietHours: null,
};
