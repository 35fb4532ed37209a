import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { parseDirectives, parseExpiry } from '../../../../src/core/verdict/directive-syntax.ts';
import {
  createHtmlResponse,
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
} from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const PROSE = '<p>Enough ordinary prose that nobody would take this page for the shell of an app.</p>';
const APP_SHELL = '<div id="app">Loading…</div><script src="/app.js"></script>';
const createMetaTag = (content, name = 'robots') => `<meta name="${name}" content="${content}">`;
const createCanonicalTag = (href, extraAttributes = '') => `<link rel="canonical" href="${href}" ${extraAttributes}>`;
const createResponseWithHead = (head) => createPageResponse(PROSE, { head });
const createRobotsTagResponse = (...lines) => createPageResponse(PROSE, { headers: { 'X-Robots-Tag': lines } });
const createPaddedResponse = (paddingLength) =>
  createPageResponse(`${PROSE}<!--${'x'.repeat(paddingLength)}-->${createMetaTag('noindex')}`);
const formatVerdict = ({ reason, crawl, index, follow }) => `${reason} ${crawl} ${index} ${follow}`;
const INDEXABLE = 'indexable yes yes yes';
const NOINDEX = 'noindex yes no yes';

describe('Googlebot', () => {
  test.each([
    ['directives apart by spaces', createResponseWithHead(createMetaTag('noindex nofollow')), 'noindex yes no no'],
    ['“no index” is no directive', createResponseWithHead(createMetaTag('no index')), INDEXABLE],
    ['a prefix in a tag is no prefix', createResponseWithHead(createMetaTag('max-image-preview:none')), INDEXABLE],
    ['a second bot on one header line', createRobotsTagResponse('bingbot: nofollow, googlebot: noindex'), NOINDEX],
    ['a prefix covers its whole line', createRobotsTagResponse('bingbot: nofollow, noindex'), INDEXABLE],
    [
      'joined lines leave the scope open',
      { ...createRobotsTagResponse('bingbot: nofollow, noindex'), joined: true },
      'noindex yes unknown yes',
    ],
    [
      'a directive after a date',
      createRobotsTagResponse('unavailable_after: Friday, 01-Jan-2100 00:00:00 GMT, noindex'),
      NOINDEX,
    ],
    [
      'a date that has passed',
      createRobotsTagResponse('googlebot: unavailable_after: 25 Jun 2010 15:00:00 CET'),
      'expired yes no yes',
    ],
    ['a date that is none', createResponseWithHead(createMetaTag('unavailable_after: sale 2020')), INDEXABLE],
    ['a tag before 2 MB', createPaddedResponse(1_990_000), NOINDEX],
    ['a tag between the two readings of 2 MB', createPaddedResponse(2_050_000), 'noindex yes unknown yes'],
    ['a tag past 2 MB', createPaddedResponse(2_100_000), INDEXABLE],
    ['a canonical with a fragment', createResponseWithHead(createCanonicalTag('/p#top')), INDEXABLE],
    ['a qualified canonical', createResponseWithHead(createCanonicalTag('/x', 'hreflang="de"')), INDEXABLE],
    [
      'two canonicals that agree',
      createResponseWithHead(createCanonicalTag('/x') + createCanonicalTag(`${FAKE_WEB_ORIGIN}/x`)),
      'canonicalised yes no yes',
    ],
    [
      'an instant refresh',
      createResponseWithHead('<meta http-equiv="refresh" content="0;url=/x">'),
      'redirect yes no yes',
    ],
    [
      'a refresh for those without scripts',
      createResponseWithHead('<noscript><meta http-equiv="refresh" content="0;url=/x"></noscript>'),
      INDEXABLE,
    ],
    ['a Refresh header', createPageResponse(PROSE, { headers: { Refresh: '0; url=/x' } }), 'redirect yes no yes'],
    ['a redirect without a target', { status: 302 }, 'redirect yes no yes'],
    ['an app shell', createHtmlResponse(APP_SHELL), 'needs-rendering yes unknown unknown'],
    ['204', { status: 204 }, 'no-content yes unknown no'],
    ['a PDF', createTypedResponse('application/pdf', '%PDF'), INDEXABLE],
    ['an archive', createTypedResponse('application/zip', 'PK'), 'no-content yes unknown no'],
    ['429', { status: 429 }, 'server-error yes no no'],
    [
      'a challenge with a 2xx status',
      createPageResponse(PROSE, { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } }),
      'challenged yes unknown unknown',
    ],
    ['a time-out', { failure: 'timeout' }, 'no-response yes unknown unknown'],
  ])('%s', async (_name, response, expected) => {
    expect(formatVerdict((await checkFakeWebPage(createFakeWeb({ '/p': response }), '/p')).audit.start)).toBe(expected);
  });

  test.each([
    ['no response', { failure: 'refused' }, createPageResponse(PROSE), 'no-response unknown unknown unknown'],
    ['500', { status: 500 }, createPageResponse(PROSE), 'robots-unreachable no unknown unknown'],
    [
      'a challenge',
      { status: 503, headers: { 'cf-mitigated': 'challenge' } },
      createPageResponse(PROSE),
      'challenged unknown unknown unknown',
    ],
    ['403, like the page', { status: 403 }, { status: 403 }, 'challenged unknown unknown unknown'],
    ['endless redirects', createRedirectResponse('/robots.txt'), createPageResponse(PROSE), INDEXABLE],
    [
      'a rule, whatever the page does',
      createTextResponse('User-agent: *\nDisallow: /p'),
      { status: 500 },
      'robots-blocked no no no',
    ],
  ])('the robots.txt request results in %s', async (_name, robotsResponse, response, expected) => {
    expect(
      formatVerdict(
        (await checkFakeWebPage(createFakeWeb({ '/robots.txt': robotsResponse, '/p': response }), '/p')).audit.start,
      ),
    ).toBe(expected);
  });
});

describe('with a tab snapshot', () => {
  const url = `${FAKE_WEB_ORIGIN}/p`;
  const noindexResponse = createResponseWithHead(createMetaTag('noindex'));
  const plainResponse = createPageResponse(PROSE);
  const selfCanonicalResponse = createResponseWithHead(createCanonicalTag('/p'));
  const parseResponseBody = (response) => response && parseHtmlText(response.body, url, 'UTF-8');
  const NEEDS_RENDERING = 'needs-rendering yes unknown unknown';

  test.each([
    ['a script added a noindex', plainResponse, plainResponse, noindexResponse, {}, NOINDEX],
    ['the user was served a noindex', plainResponse, noindexResponse, noindexResponse, {}, INDEXABLE],
    ['the served HTML is not to be had', plainResponse, null, noindexResponse, {}, NEEDS_RENDERING],
    [
      'the tab came by script',
      plainResponse,
      plainResponse,
      noindexResponse,
      { isClientNavigated: true },
      NEEDS_RENDERING,
    ],
    ['a script removed a noindex', noindexResponse, noindexResponse, plainResponse, {}, NOINDEX],
    ['a canonical of unknown origin changes nothing', plainResponse, null, selfCanonicalResponse, {}, INDEXABLE],
    [
      'a script added a canonical',
      plainResponse,
      plainResponse,
      createResponseWithHead(createCanonicalTag('/x')),
      {},
      'canonicalised yes no yes',
    ],
    [
      'scripts filled the shell',
      createHtmlResponse(APP_SHELL),
      createHtmlResponse(APP_SHELL),
      plainResponse,
      {},
      INDEXABLE,
    ],
    [
      'only the user gets more than a shell',
      createHtmlResponse(APP_SHELL),
      plainResponse,
      plainResponse,
      {},
      NEEDS_RENDERING,
    ],
    ['only we are refused', { status: 403 }, plainResponse, plainResponse, {}, 'challenged yes unknown unknown'],
    [
      'the tab is refused too',
      { status: 403 },
      plainResponse,
      plainResponse,
      { status: 403 },
      'client-error yes no no',
    ],
  ])('%s', async (_name, fetchedResponse, rawHtmlResponse, renderedResponse, tabOverrides, expected) => {
    const { site } = (await checkFakeWebPage(createFakeWeb({ '/p': fetchedResponse }), '/p')).audit;
    site.tabSnapshot = {
      url,
      status: 200,
      isClientNavigated: false,
      rawHtml: parseResponseBody(rawHtmlResponse),
      renderedDom: parseResponseBody(renderedResponse),
      resourceUrls: [],
      ...tabOverrides,
    };
    expect(formatVerdict(auditSite(site, getBotProfile('googlebot')).start)).toBe(expected);
  });
});

test('parses a directive list with any letter case and whitespace', async () => {
  const directiveArbitrary = fc.constantFrom(
    ['noindex'],
    ['none'],
    ['max-snippet', '-1'],
    ['max-image-preview', 'none'],
    ['unavailable_after', 'Sat, Jan 5, 2030 10:00:00 GMT'],
  );
  const whitespaceArbitrary = fc.constantFrom('', ' ', ' \t');
  const property = fc.property(
    fc.array(directiveArbitrary),
    whitespaceArbitrary,
    fc.constantFrom(null, 'somebot'),
    (directives, whitespace, scope) => {
      const line = directives
        .map(
          ([name, value]) =>
            whitespace + name.toUpperCase() + (value ? `${whitespace}:${whitespace}${value}` : whitespace),
        )
        .join(',');
      const parsed = parseDirectives((scope ? `${scope}:` : '') + line, true);
      expect(parsed).toMatchObject(directives.map(([name, value = null]) => ({ name, value, scope })));
    },
  );
  await fc.assert(property, { seed: 3 });
});

test.each([
  '2020-03-01',
  '2020-03-01T00:00:00+00:00',
  'Sun, 01 Mar 2020 00:00:00 GMT',
  'Sunday, 01-Mar-20 00:00:00 GMT',
  'March 1, 2020 UTC',
])('parses the expiry date %s', (date) => expect(parseExpiry(date)).toBe(Date.UTC(2020, 2, 1)));
