import { escapeUTF8 } from 'entities/escape';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createXmlResponse,
  type Routes,
  startTestServer,
} from './test-server.ts';

/**
 * Text that a terminal, a browser, a Markdown renderer or a spreadsheet would interpret. Every output must escape it.
 */
export const UNSAFE_TEXT =
  '=1+1;=2+2;\u202eRLO\u2067 "\'></title></code><img class=planted src=/planted> `[m](javascript:m)` \x1b[2J\x1b]0;t\x07\x9b1m';

/** Matches terminal control characters and bidirectional control characters, except tab and line feed. */
export const CONTROL_CHARACTER_PATTERN = /[[\p{Cc}\p{Bidi_Control}]--[\t\n]]/v;

/** Matches the injected text at the start of a line, which occurs only if an output does not escape line breaks. */
export const INJECTED_LINE_PATTERN = /^Planted line/m;

const markupText = escapeUTF8(`${UNSAFE_TEXT}\nPlanted line`).replaceAll('\n', '&#10;');
/** HTTP clients reject a header that contains a C0 control character. Node sends each character as one byte. */
const headerText = Buffer.from(UNSAFE_TEXT.replaceAll(/[\p{Cc}&&\p{ASCII}]/gv, '')).toString('latin1');
const SCRIPT_URL = 'javascript:document.title=1';

export const UNSAFE_ROBOTS_TXT = `User-agent: *
Disallow: /shut # ${UNSAFE_TEXT}
Disallow: /${UNSAFE_TEXT}
Crawl-delay: ${UNSAFE_TEXT}
Content-Signal: ${UNSAFE_TEXT}
${UNSAFE_TEXT}: ${UNSAFE_TEXT}
Sitemap: ${SCRIPT_URL}
Sitemap: ${UNSAFE_TEXT}

User-agent: ${UNSAFE_TEXT}
Disallow: /
`;

export const buildUnsafeSitemap = (origin: string) => `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>${origin}/</loc><lastmod>${markupText}</lastmod></url>
<url><loc>${origin}/listed?${markupText}</loc></url>
<url><loc>${SCRIPT_URL}</loc></url>
<url><loc>${markupText}</loc></url>
</urlset>`;

const createUnsafePage = (body: string, options = {}) =>
  createPageResponse(`<h1>${markupText}</h1><p>Tea ${markupText}</p>${body}`, { title: markupText, ...options });

const PATHS = [
  '/shut',
  '/noindex',
  '/header',
  '/moved',
  '/refresh',
  '/type',
  `/gone?${markupText}`,
  `/a/${markupText}`,
];

/** Serves a site that contains `UNSAFE_TEXT` in every field that a site controls. */
export async function serveUnsafeTextSite() {
  const routes: Routes = {
    '/': createUnsafePage(
      `<form action="/find"><label>${markupText} <input name=q></label>
      <select name="kind ${markupText}"><option>${markupText}<option>b</select></form>
      <form action="${SCRIPT_URL}"><input name=q></form>
      ${[...PATHS, SCRIPT_URL].map((path) => `<a href="${path}">${markupText}</a>`).join('\n')}`,
      {
        head: `<meta name=description content="${markupText}"><meta name=robots content="${markupText}">
        <link rel=canonical href="${SCRIPT_URL}"><link rel=alternate hreflang="${markupText}" href="${SCRIPT_URL}">`,
        headers: { 'X-Robots-Tag': headerText, Link: `<${SCRIPT_URL}>; rel=canonical`, Server: headerText },
      },
    ),
    '/noindex': createUnsafePage('', { head: `<meta name=robots content="noindex, ${markupText}">` }),
    '/header': createUnsafePage('', { headers: { 'X-Robots-Tag': `noindex, ${headerText}` } }),
    '/moved': createRedirectResponse(`${SCRIPT_URL}//${headerText}`),
    '/refresh': createUnsafePage('', {
      head: `<meta http-equiv=refresh content="5; url=${SCRIPT_URL}//${markupText}">`,
    }),
    '/type': { headers: { 'Content-Type': headerText }, body: 'x' },
    '/gone': createUnsafePage('', { status: 404 }),
    '/robots.txt': ({ origin }) => createTextResponse(`${UNSAFE_ROBOTS_TXT}Sitemap: ${origin}/sitemap.xml`),
    '/sitemap.xml': ({ origin }) => createXmlResponse(buildUnsafeSitemap(origin)),
    '*': createUnsafePage(''),
  };
  return startTestServer(routes);
}
