import type { StaticResource } from '../../messages/render-protocol.ts';

const SCRIPT_SELECTOR = [
  'script[src]:not([nomodule]):is(:not([type]), [type=""], [type="module" i], [type$="script" i])',
  'link[href][rel~="modulepreload" i]',
  'link[href][rel~="preload" i][as="script" i]',
].join();
const STYLESHEET_SELECTOR = 'link[href]:is([rel~="stylesheet" i]:not([disabled]), [rel~="preload" i][as="style" i])';

/** Returns the scripts and stylesheets that the browser requests while it parses `html`. */
export function findStaticResources(html: string, pageUrl: string): StaticResource[] {
  const inertDocument = new DOMParser().parseFromString(html, 'text/html');
  const baseUrl = URL.parse(inertDocument.querySelector('base[href]')?.getAttribute('href') ?? '', pageUrl) ?? pageUrl;
  return [...inertDocument.querySelectorAll(`:is(${SCRIPT_SELECTOR}, ${STYLESHEET_SELECTOR}):not(noscript *)`)].flatMap(
    (element) => {
      const reference = element.getAttribute(element.localName === 'script' ? 'src' : 'href')!.trim();
      const url = reference ? URL.parse(reference, baseUrl) : null;
      if (!url || !/^https?:$/.test(url.protocol)) return [];
      return { url: url.href, type: element.matches(STYLESHEET_SELECTOR) ? 'stylesheet' : 'script' };
    },
  );
}
