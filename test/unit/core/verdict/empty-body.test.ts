import { expect, test } from 'vitest';
import { type Audit, auditSite } from '../../../../src/core/audit/audit.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildSite,
  type SiteSpec,
} from '../../site-builder.ts';

const APP_SHELL = '<div id="root"></div><script src="/app.js"></script>';
const TRACKING_PIXEL = '<img src="/t.gif" width="1" height="1">';
const TAG_MANAGER = '<noscript><iframe src="https://tags.test/" style="display:none"></iframe></noscript>';
const formatVerdict = ({ start: { reason, index, follow } }: Audit): string => `${reason} ${index} ${follow}`;

test.each([
  ['', 'no-content no yes'],
  ['<title>Tea</title><div>&nbsp;</div>', 'no-content no yes'],
  [buildMetaTag('nofollow'), 'no-content no no'],
  [buildMetaTag('noindex'), 'noindex no yes'],
  [TRACKING_PIXEL + TAG_MANAGER, 'no-content no yes'],
  ['<template><img src="/a.jpg"></template>', 'no-content no yes'],
  ['<noscript><p>Opening hours</p></noscript>', 'no-content no yes'],
  ['<img src="/a.jpg">', 'indexable yes yes'],
  ['<img src="/logo.png">', 'indexable yes yes'],
  ['<iframe src="/map"></iframe>', 'indexable yes yes'],
  ['<frameset><frame src="/main"></frameset>', 'indexable yes yes'],
  ['<video src="/a.mp4"></video>', 'indexable yes yes'],
  ['<svg><path d="M0 0h9"/></svg>', 'indexable yes yes'],
  ['Hello', 'indexable yes yes'],
  [APP_SHELL, 'needs-rendering unknown unknown'],
  [`${APP_SHELL}<a href="/a"></a><a href="/b"></a><a href="/c"></a>`, 'needs-rendering unknown unknown'],
  ['<h1>Page not found</h1>', 'soft-404 unknown yes'],
  [`${buildMetaTag('nofollow')}<h1>Seite nicht gefunden</h1>`, 'soft-404 unknown no'],
  ['<title>Page not found</title>', 'no-content no yes'],
  ['<title>Acme: Page not found</title><p>Sorry.</p>', 'soft-404 unknown yes'],
  ['<h1>Sorry, this page isn’t available.</h1>', 'soft-404 unknown yes'],
  ['<h1>The page you requested is no longer available</h1>', 'soft-404 unknown yes'],
  ['Not Found', 'soft-404 unknown yes'],
  ['<title>Acme</title><p>Menu</p><h2>Page not found</h2>', 'soft-404 unknown yes'],
  ['<h1>Tea</h1><h2>Nothing found</h2>', 'indexable yes yes'],
  ['<h1>Python: file not found</h1>', 'indexable yes yes'],
  ['<h1>Page not found: how to design one</h1>', 'indexable yes yes'],
])('Googlebot: %j is %s', async (body, expected) => {
  const audit = await buildAudit({ pages: { '/': body } });
  expect(formatVerdict(audit)).toBe(expected);
  expect(JSON.stringify(explainVerdict(audit, audit.start))).not.toContain('undefined');
});

test.each([
  ['', 'no-content no yes'],
  ['Loading…<img src="/spinner.gif"><svg></svg>', 'no-content no yes'],
  [`<noscript>You need to enable JavaScript to run this app.</noscript>${TAG_MANAGER}`, 'no-content no yes'],
  ['<noscript><h1>Forum</h1><p>Latest topics</p></noscript>', 'indexable yes yes'],
  ['<img src="/harbour.jpg">', 'indexable yes yes'],
  ['<h1>Acme dashboard</h1>Loading…', 'no-content no yes'],
  ['<h1>Contact</h1><p>Call us on 555 0100.</p>', 'no-content unknown yes'],
])('a bot without JavaScript support: an app shell with %j is %s', async (body, expected) => {
  const audit = await buildAudit({ pages: { '/': APP_SHELL + body }, settings: { botId: 'oai-searchbot' } });
  expect(formatVerdict(audit)).toBe(expected);
  const findingIds = getFindings(audit).map(({ id }) => id);
  expect(findingIds).toContain('needs-javascript');
  expect(findingIds).not.toContain('soft-404');
});

test.each([
  ['<img src="/a.jpg">', 'no-content unknown yes'],
  ['', 'no-content no yes'],
  [buildPageHtml(), 'indexable yes yes'],
])('a version 1 record of %j is %s', async (body, expected) => {
  const site = await buildSite({ pages: { '/': body } });
  const html = site.pages.get(0)!.html!;
  delete html.media;
  delete html.hasNoscriptContent;
  expect(formatVerdict(auditSite(site, getBotProfile('googlebot')))).toBe(expected);
});

test.each([
  ['text/plain', '0', 'no-content no yes'],
  ['application/pdf', '0', 'no-content no yes'],
  [null, '0', 'no-content no yes'],
  ['application/pdf', '900', 'indexable yes yes'],
])('a 200 of type %s with Content-Length %s is %s', async (mediaType, contentLength, expected) => {
  const site = await buildSite({ pages: { '/': '' } });
  Object.assign(site.pages.get(0)!, { html: null, mediaType, headers: [['content-length', contentLength]] });
  const audit = auditSite(site, getBotProfile('googlebot'));
  expect(formatVerdict(audit)).toBe(expected);
  expect(getFindings(audit).some(({ id }) => id === 'soft-404')).toBe(contentLength === '0');
});

test.each([
  ['/404.html', '404 Not Found', 'soft-404'],
  ['/en/errors/404', 'Error 404', 'soft-404'],
  ['/shop/404', 'Page not found', 'soft-404'],
  ['/docs/status/404', '404 Not Found', 'indexable'],
])('%s with the heading %j is %s', async (path, heading, expected) => {
  expect((await buildAudit({ pages: { [path]: `<h1>${heading}</h1>` } })).start.reason).toBe(expected);
});

test.each<[string, SiteSpec, boolean]>([
  [
    'a check of the home page',
    { pages: { '/': buildPageHtml(buildMetaTag('none')) }, settings: { mode: 'check' } },
    true,
  ],
  [
    'a check of another page',
    { pages: { '/a': buildPageHtml(buildMetaTag('none')) }, settings: { mode: 'check' } },
    false,
  ],
  [
    'a redirecting home page',
    { pages: { '/': buildRedirectStub('/en/'), '/en/': buildPageHtml(buildMetaTag('noindex')) } },
    true,
  ],
  [
    'a crawl without an indexable page',
    { pages: { '/a': buildPageHtml(buildMetaTag('noindex'), buildLinksHtml('/b')), '/b': { status: 404 } } },
    true,
  ],
  [
    'a crawl with an indexable page',
    { pages: { '/a': buildPageHtml(buildMetaTag('noindex'), buildLinksHtml('/b')), '/b': buildPageHtml() } },
    false,
  ],
])('evaluates the site-noindex rule for %s', async (_name, site, expected) => {
  expect(getFindings(await buildAudit(site)).some(({ id }) => id === 'site-noindex')).toBe(expected);
});
