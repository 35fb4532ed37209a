// Generates a site of any size, for scalability measurements. The output is deterministic for a given size.
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  type ResponseSpec,
  type RouteHandler,
  type Routes,
} from './test-server.ts';

export const MENU_LINK_COUNT = 200;
const CHILDREN_PER_PAGE = 8;
const SYLLABLES = ['ba', 'ce', 'di', 'fo', 'gu', 'ha', 'ke', 'li', 'mo', 'nu', 'pa', 're', 'si', 'to', 'vu', 'wa'];

/** Returns the path of the page at `pageIndex`. Index 0 is the home page. */
const getLargeSitePath = (pageIndex: number): string =>
  pageIndex === 0 ? '/' : `/shelf-${Math.floor(pageIndex / 100)}/item-${pageIndex}`;

function generateWords(seed: number, wordCount: number): string {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const generateSyllable = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return SYLLABLES[state >>> 28];
  };
  return Array.from({ length: wordCount }, () => generateSyllable() + generateSyllable() + generateSyllable()).join(
    ' ',
  );
}

/** In every 100 pages, one returns 404, one redirects, one is noindex and one has a canonical link to another page. */
const OUTCOME_REMAINDERS = { missing: 96, moved: 97, noindex: 98, copy: 99 };

/**
 * Returns routes for `pageCount` URLs, each reachable by links and listed in the sitemap. Every page has the same
 * 200-link menu, links to several child pages and to a disallowed path, and has a unique title, description and
 * 300-word text.
 */
export function createLargeSiteRoutes(pageCount: number): Routes {
  const paths = Array.from({ length: pageCount }, (_, pageIndex) => getLargeSitePath(pageIndex));
  const menuHtml = paths
    .slice(0, MENU_LINK_COUNT)
    .map((path, pageIndex) => `<li><a href="${path}">${generateWords(pageIndex, 2)}</a></li>`)
    .join('');

  function createResponse(pageIndex: number, origin: string): ResponseSpec {
    const remainder = pageIndex % 100;
    if (remainder === OUTCOME_REMAINDERS.missing)
      return createPageResponse('<h1>Not found</h1>', { title: 'Not found', status: 404 });
    if (remainder === OUTCOME_REMAINDERS.moved) return createRedirectResponse(paths[pageIndex - 2]);
    const contentIndex = remainder === OUTCOME_REMAINDERS.copy ? pageIndex - 4 : pageIndex;
    const title = `${generateWords(contentIndex, 3)} ${contentIndex}`;
    const head = [
      `<meta name="description" content="${generateWords(contentIndex, 15)}">`,
      `<link rel="canonical" href="${origin}${paths[contentIndex]}">`,
      remainder === OUTCOME_REMAINDERS.noindex ? '<meta name="robots" content="noindex">' : '',
    ];
    // Three pages link to each child, so that a 404 next to a redirect leaves no child unreachable.
    const childPaths = paths.slice(Math.max(0, pageIndex - 2) * CHILDREN_PER_PAGE, (pageIndex + 1) * CHILDREN_PER_PAGE);
    const mainHtml = `<h1>${title}</h1><p>${generateWords(contentIndex, 300)}</p>${renderLinks(...childPaths, `/private/shelf-${remainder}`)}`;
    return createPageResponse(`<nav><ul>${menuHtml}</ul></nav><main>${mainHtml}</main>`, {
      title,
      head: head.join(''),
    });
  }

  const pages = paths.map((path, pageIndex): [string, RouteHandler] => [
    path,
    ({ origin }) => createResponse(pageIndex, origin),
  ]);
  return {
    ...Object.fromEntries(pages),
    '/robots.txt': ({ origin }) =>
      createTextResponse(`User-agent: *\nDisallow: /private/\n\nSitemap: ${origin}/sitemap.xml\n`),
    '/sitemap.xml': ({ origin }) => createUrlsetResponse(paths.map((path) => origin + path)),
  };
}
