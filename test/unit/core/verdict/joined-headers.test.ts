import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { hasBasicAuthChallenge } from '../../../../src/core/verdict/basic-auth.ts';
import { BOTS, getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { createPageResponse, createTextResponse, createUrlsetResponse, renderLinks } from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const PROSE = '<p>Enough ordinary prose that nobody would take this page for the shell of an app.</p>';
const createRobotsTagResponse = (lines: string[], isJoined: boolean, head = '', body = PROSE) => ({
  ...createPageResponse(body, { head, headers: { 'X-Robots-Tag': isJoined ? lines.join(', ') : lines } }),
  joined: isJoined,
});
const auditResponse = async (response) => (await checkFakeWebPage(createFakeWeb({ '/p': response }), '/p')).audit;
const getVerdict = ({ site }, bot = getBotProfile('googlebot')) => {
  const { index, follow } = auditSite(site, bot).start;
  return { index, follow };
};

test.each([
  ['googlebot: noindex, nofollow', 'googlebot', 'no', 'no'],
  ['googlebot: noindex, nofollow', 'bingbot', 'yes', 'unknown'],
  ['googlebot: noindex,nofollow', 'bingbot', 'yes', 'yes'],
  ['googlebot: noindex nofollow', 'bingbot', 'yes', 'yes'],
  ['bingbot: noarchive, nosnippet,noindex', 'googlebot', 'unknown', 'yes'],
  ['noindex, bingbot: nofollow, noindex', 'googlebot', 'no', 'yes'],
  ['bingbot: noindex, yandex: nofollow', 'googlebot', 'yes', 'yes'],
  ['bingbot: nofollow, unavailable_after: Fri, 01 Jan 2100 00:00:00 GMT', 'googlebot', 'yes', 'yes'],
  ['bingbot: nofollow, noindex, unavailable_after: 2001-01-01', 'googlebot', 'unknown', 'yes'],
  ['googlebot: unavailable_after: 2001-01-01, bingbot: nofollow, noindex', 'googlebot', 'no', 'yes'],
  ['noindex, 360Spider: nofollow', 'googlebot', 'no', 'yes'],
])('the joined header “%s” evaluates for %s to index %s, follow %s', async (value, bot, index, follow) => {
  expect(getVerdict(await auditResponse(createRobotsTagResponse([value], true)), getBotProfile(bot))).toEqual({
    index,
    follow,
  });
});

test('a canonical determines the index verdict if the noindex is ambiguous', async () => {
  const { start } = await auditResponse(
    createRobotsTagResponse(['bingbot: nofollow, noindex'], true, '<link rel="canonical" href="/x">'),
  );
  expect(start).toMatchObject({ reason: 'canonicalised', index: 'no' });
});

test('a directive that may target another bot produces no finding', async () => {
  const linkedPaths = ['/a', '/b', '/c', '/d', '/e'];
  const web = createFakeWeb({
    '/': createRobotsTagResponse(
      ['bingbot: noarchive, nofollow, nocrawlme'],
      true,
      '',
      PROSE + renderLinks(...linkedPaths),
    ),
    '/sitemap.xml': createUrlsetResponse(linkedPaths.map((path) => FAKE_WEB_ORIGIN + path)),
    ...Object.fromEntries(linkedPaths.map((path) => [path, createPageResponse(`${PROSE}${path}`)])),
  });
  const findingIds = getFindings((await crawlFakeWeb(web)).audit).map(({ id }) => id);
  expect(findingIds.filter((id) => /directive|nofollow/.test(id))).toEqual([]);
});

/** Returns every list of header lines that a browser would join into the given comma-separated items. */
const enumerateLineSplits = ([first, ...rest]: string[]): string[][] =>
  rest.length === 0
    ? [[first!]]
    : enumerateLineSplits(rest).flatMap(([next, ...lines]) => [
        [first!, next!, ...lines],
        [`${first}, ${next}`, ...lines],
      ]);

test('for every bot, a joined header gives the verdict shared by all its possible line splits, or unknown if they differ', async () => {
  const prefixArbitrary = fc.oneof(
    fc.constant(''),
    fc.constantFrom(...BOTS.flatMap((bot) => bot.directives.names), '360spider').map((name) => `${name}: `),
  );
  const directiveArbitrary = fc.constantFrom(
    'noindex',
    'nofollow',
    'none',
    'noarchive',
    'max-snippet:5,noindex',
    'all; nofollow',
    'unavailable_after: 2001-01-01',
  );
  const itemsArbitrary = fc.array(
    fc.tuple(prefixArbitrary, directiveArbitrary).map((parts) => parts.join('')),
    { minLength: 1, maxLength: 4 },
  );
  const property = fc.asyncProperty(itemsArbitrary, async (headerItems) => {
    const joinedAudit = await auditResponse(createRobotsTagResponse(headerItems, true));
    const splitAudits = await Promise.all(
      enumerateLineSplits(headerItems).map((lines) => auditResponse(createRobotsTagResponse(lines, false))),
    );
    for (const bot of BOTS) {
      const verdicts = splitAudits.map((splitAudit) => getVerdict(splitAudit, bot));
      const getCommonVerdict = (key) =>
        verdicts.every((verdict) => verdict[key] === verdicts[0]![key]) ? verdicts[0]![key] : 'unknown';
      expect(getVerdict(joinedAudit, bot), bot.id).toEqual({
        index: getCommonVerdict('index'),
        follow: getCommonVerdict('follow'),
      });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([[['text/plain', 'text/html']], ['text/plain,text/html'], [['text/html', 'nonsense']]])(
  'Content-Type %j is HTML, whether joined or on separate lines',
  async (contentType) => {
    const response = createPageResponse(PROSE, {
      head: '<meta name="robots" content="noindex">',
      headers: { 'Content-Type': contentType },
    });
    expect((await auditResponse(response)).start.reason).toBe('noindex');
  },
);

test('detects a Basic challenge on any WWW-Authenticate line', async () => {
  const { start } = await auditResponse(
    createTextResponse('', { status: 401, headers: { 'WWW-Authenticate': ['Bearer', 'Basic realm=a'] } }),
  );
  expect(hasBasicAuthChallenge(start.record)).toBe(true);
});
