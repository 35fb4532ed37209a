import type { Renderer } from '../../../src/crawler/ports.ts';

/** Creates a renderer that returns `html` as the DOM of every page. */
export const createFakeRenderer = (html: string): Renderer => ({
  render: async (url) => ({ html, finalUrl: url, navigationUrl: null, isIdle: true }),
});
