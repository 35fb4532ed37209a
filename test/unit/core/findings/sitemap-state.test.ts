import { expect, test } from 'vitest';
import { getSiteSitemaps } from '../../../../src/core/audit/site-origins.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { describeSitemapState } from '../../../../src/core/presentation/page-text.ts';
import { getSitemapState } from '../../../../src/core/presentation/sitemap-state.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
} from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const ABSENT_STATE = { findingIds: ['sitemap-missing'], summary: 'None here', message: /^No sitemap found/ };
const UNKNOWN_STATE = { findingIds: ['sitemap-not-read'], summary: 'Not read', message: /^Unknown/ };
const INVALID_STATE = { findingIds: ['sitemap-unreadable'], summary: 'Not a sitemap', message: /^Unknown/ };
const PARSED_STATE = { findingIds: [], summary: 'XML, 1 URL', message: /^Listed in/ };

const createRedirectChain = (length: number) => ({
  ...Object.fromEntries(
    Array.from({ length }, (_, index) => [
      index ? `/${index}.xml` : '/sitemap.xml',
      createRedirectResponse(`/${index + 1}.xml`),
    ]),
  ),
  [`/${length}.xml`]: createUrlsetResponse([`${FAKE_WEB_ORIGIN}/`]),
});

test.each([
  ['404', {}, ABSENT_STATE],
  ['an HTML page', { '/sitemap.xml': createPageResponse() }, ABSENT_STATE],
  ['a redirect to the home page', { '/sitemap.xml': createRedirectResponse('/') }, ABSENT_STATE],
  ['an empty file', { '/sitemap.xml': createTextResponse('') }, ABSENT_STATE],
  ['401', { '/sitemap.xml': { status: 401 } }, UNKNOWN_STATE],
  ['403', { '/sitemap.xml': { status: 403 } }, UNKNOWN_STATE],
  ['500', { '/sitemap.xml': { status: 500 } }, UNKNOWN_STATE],
  ['a challenge', { '/sitemap.xml': { status: 403, headers: { 'cf-mitigated': 'challenge' } } }, UNKNOWN_STATE],
  ['damaged gzip', { '/sitemap.xml': { body: Buffer.from([0x1f, 0x8b, 0, 0]) } }, UNKNOWN_STATE],
  ['a Disallow rule', { '/robots.txt': createTextResponse('User-agent: *\nDisallow: /sitemap') }, UNKNOWN_STATE],
  [
    'HTML where robots.txt names one',
    { '/robots.txt': createTextResponse(`Sitemap: ${FAKE_WEB_ORIGIN}/s`), '/s': createPageResponse() },
    INVALID_STATE,
  ],
  ['10 redirects', createRedirectChain(10), PARSED_STATE],
  ['11 redirects', createRedirectChain(11), UNKNOWN_STATE],
])('the findings, the Sitemaps view and the page report agree on %s', async (_, routes, expected) => {
  const { audit } = await checkFakeWebPage(createFakeWeb({ '/': createPageResponse(), ...routes }), '/');
  expect({
    findingIds: getFindings(audit).flatMap(({ id }) => (id.startsWith('sitemap-') ? id : [])),
    summary: getSitemapState(getSiteSitemaps(audit)[0]!, '').summary,
    message: describeSitemapState(audit, audit.start),
  }).toEqual({ ...expected, message: expect.stringMatching(expected.message) });
});
