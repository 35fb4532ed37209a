import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';
import { createPageResponse, createTextResponse, startTestServer } from '../sites/test-server.ts';

export const ANNOTATIONS_SWITCH_SELECTOR = '.marks input';
const KIND_BY_OUTLINE = {
  'solid 2px': 'yes',
  'dashed 2px': 'no',
  'double 4px': 'disallowed',
  'solid 1px': 'skipped',
  'dotted 2px': 'unknown',
};

export const serveAnnotationSite = (otherOrigin = 'http://other.test') =>
  startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private\n\nUser-agent: bingbot\nDisallow: /plain'),
    '/app.js': {
      headers: { 'Content-Type': 'text/javascript' },
      body: `document.body.append(Object.assign(document.createElement('a'), { id: 'scripted', href: '/scripted', text: 'scripted' }))`,
    },
    '/': createPageResponse(
      `<h1>Links and forms to annotate</h1><p><a id=plain href=/plain>plain</a> <a id=ad rel=nofollow href=/ad>ad</a> <a id=private href=/private#x>private</a>
      <a id=logout href=/logout>sign out</a> <a id=other href=${otherOrigin}/>other</a> <a id=self href=#top>top</a> <a id=mail href=mailto:a@other.test>mail</a></p>
      <div id=host><template shadowrootmode=open><a id=shadow href=/private/2>shadow</a></template></div><br><br>
      <form id=search action=/find><input name=q aria-label=Words><select name=animate><option>a</select></form><button form=search>Search</button><br><br><br>
      <form id=login method=post><input name=action><input type=password name=pw></form><script src=/app.js></script>`,
      {
        headers: {
          'Content-Security-Policy': "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'",
        },
      },
    ),
  });

/** Returns the annotation kind of each link and form in `tab`, derived from its CSS outline and keyed by element id. */
const readAnnotationKinds = (tab: Page) =>
  tab.evaluate((kindByOutline: Record<string, string>) => {
    const roots = [document, document.querySelector('#host')?.shadowRoot];
    const elements = roots.flatMap((root) => [...(root?.querySelectorAll('a, form') ?? [])]);
    return Object.fromEntries(
      elements.flatMap((element) => {
        const { outlineStyle, outlineWidth } = getComputedStyle(element);
        const kind = kindByOutline[`${outlineStyle} ${outlineWidth}`];
        return kind ? [[element.id, kind]] : [];
      }),
    );
  }, KIND_BY_OUTLINE);
export const expectAnnotations = (tab: Page) => expect.poll(() => readAnnotationKinds(tab));

export const EXPECTED_SITE_ANNOTATIONS = {
  plain: 'yes',
  ad: 'no',
  private: 'disallowed',
  shadow: 'disallowed',
  logout: 'skipped',
  other: 'unknown',
  scripted: 'unknown',
  search: 'yes',
  login: 'no',
};
