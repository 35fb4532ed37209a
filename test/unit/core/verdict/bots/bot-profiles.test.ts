import { expect, test } from 'vitest';
import { DIALECTS } from '../../../../../src/core/parsers/robots/dialects.ts';
import { isUserAgentToken } from '../../../../../src/core/parsers/robots/product-token.ts';
import { BOTS, getBotProfile } from '../../../../../src/core/verdict/bots/bot-registry.ts';
import { PURPOSE_LABELS } from '../../../../../src/core/verdict/bots/purpose-labels.ts';
import {
  createHtmlResponse,
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
} from '../../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb } from '../../../crawler/fake-web.ts';

const createMetaTag = (content, name = 'robots') => `<meta name="${name}" content="${content}">`;
const createHeadRoutes = (markup) => ({ '/p': createPageResponse(undefined, { head: markup }) });
const createRobotsRoutes = (file) => ({ '/robots.txt': typeof file === 'string' ? createTextResponse(file) : file });
const APP_SHELL_ROUTES = { '/p': createHtmlResponse('<div id="app"></div><script src="/app.js"></script>') };
const createCanonicalTag = (href) => `<link rel="canonical" href="${href}">`;
const createStreamedMetadataRoutes = (tag) => ({
  '/p': createPageResponse(`<p>${'Enough prose. '.repeat(9)}</p><script src="/_next/static/a.js"></script>${tag}`),
});
const createRobotsChain = (hopCount) => ({
  '/robots.txt': createRedirectResponse('/hop?n=1'),
  '/hop': ({ query }) =>
    Number(query.get('n')) < hopCount
      ? createRedirectResponse(`/hop?n=${Number(query.get('n')) + 1}`)
      : createTextResponse('User-agent: *\nDisallow: /'),
});
const INDEXABLE = 'indexable yes yes yes';
const BLOCKED = 'robots-blocked no no no';

test.each([
  ['bingbot', 'does not document “none”', createHeadRoutes(createMetaTag('none')), 'noindex yes unknown unknown'],
  [
    'bingbot',
    'is taken to halt on a 5xx',
    createRobotsRoutes({ status: 500 }),
    'robots-unreachable no unknown unknown',
  ],
  [
    'yandexbot',
    'reads only a 200',
    createRobotsRoutes(createTextResponse('User-agent: *\nDisallow: /', { status: 203 })),
    INDEXABLE,
  ],
  [
    'yandexbot',
    'reads tags only in the head',
    { '/p': createPageResponse(`<p>Text</p>${createMetaTag('noindex')}`) },
    INDEXABLE,
  ],
  [
    'yandexbot',
    'lets “index” undo only the noindex',
    createHeadRoutes(createMetaTag('none') + createMetaTag('index', 'yandex')),
    'indexable yes yes no',
  ],
  [
    'yandexbot',
    'takes no permission from a header',
    { '/p': createPageResponse(undefined, { head: createMetaTag('noindex'), headers: { 'X-Robots-Tag': 'all' } }) },
    'noindex yes no yes',
  ],
  [
    'googlebot-news',
    'takes its own tag',
    createHeadRoutes(createMetaTag('noindex', 'googlebot-news')),
    'noindex yes no yes',
  ],
  ['googlebot', 'leaves the news tag alone', createHeadRoutes(createMetaTag('noindex', 'googlebot-news')), INDEXABLE],
  ['adsbot-google', 'may need its own name', createHeadRoutes(createMetaTag('noindex')), 'noindex yes unknown yes'],
  ['Mediapartners-Google', 'ignores the general group', createRobotsRoutes('User-agent: *\nDisallow: /'), INDEXABLE],
  [
    'google-inspectiontool',
    'falls back to Googlebot',
    createRobotsRoutes('User-agent: Googlebot\nDisallow: /'),
    BLOCKED,
  ],
  [
    'googleother',
    'does not fall back to Googlebot',
    createRobotsRoutes('User-agent: Googlebot\nDisallow: /'),
    INDEXABLE,
  ],
  ['storebot-google', 'forgives typos as Google does', createRobotsRoutes('User-agent: *\nDissallow: /'), BLOCKED],
  ['amazonbot', 'takes a failing file as absent', createRobotsRoutes({ status: 503 }), INDEXABLE],
  ['gptbot', 'gets nothing from a shell', APP_SHELL_ROUTES, 'no-content yes no yes'],
  ['applebot', 'obeys “none”', createHeadRoutes(createMetaTag('none')), 'noindex yes no no'],
  ['applebot', 'obeys “nofollow”', createHeadRoutes(createMetaTag('nofollow')), 'indexable yes yes no'],
  ['bingbot', 'follows ten redirects of robots.txt', createRobotsChain(10), BLOCKED],
  ['bingbot', 'gives up after eleven', createRobotsChain(11), INDEXABLE],
  ['googlebot', 'follows five redirects of robots.txt', createRobotsChain(5), BLOCKED],
  ['googlebot', 'gives up after six', createRobotsChain(6), INDEXABLE],
  ['googlebot', 'indexes SVG', { '/p': createTypedResponse('image/svg+xml', '<svg/>') }, INDEXABLE],
  [
    'googlebot',
    'indexes KML',
    { '/p': createTypedResponse('application/vnd.google-earth.kml+xml', '<kml/>') },
    INDEXABLE,
  ],
  [
    'googlebot-image',
    'has no meta name of its own',
    createHeadRoutes(createMetaTag('noindex', 'googlebot-image')),
    INDEXABLE,
  ],
  [
    'yandexbot',
    'ignores a canonical on another host',
    createHeadRoutes(createCanonicalTag('https://example.org/p')),
    INDEXABLE,
  ],
  [
    'yandexbot',
    'takes one without www',
    createHeadRoutes(createCanonicalTag('https://example.com/p')),
    'canonicalised yes no yes',
  ],
  [
    'yandexbot',
    'indexes nothing over 10 MB',
    createHeadRoutes(`<!--${'x'.repeat(10_500_000)}-->`),
    'no-content yes no unknown',
  ],
  [
    'yandexbot',
    'gets streamed Next.js tags in the head',
    createStreamedMetadataRoutes(createMetaTag('noindex')),
    'noindex yes no yes',
  ],
  [
    'bingbot',
    'gets a streamed canonical in the head',
    createStreamedMetadataRoutes(createCanonicalTag('/q')),
    'canonicalised yes no yes',
  ],
  [
    'googlebot',
    'gets a streamed canonical in the body',
    createStreamedMetadataRoutes(createCanonicalTag('/q')),
    INDEXABLE,
  ],
  ['claude-user', 'forgives a typo', createRobotsRoutes('User-agent: *\nDisalow: /'), BLOCKED],
  ['claude-user', 'forgives a missing colon', createRobotsRoutes('User-agent: *\nDisallow /p'), BLOCKED],
  [
    'chatgpt-user',
    'may follow OAI-SearchBot',
    createRobotsRoutes('User-agent: OAI-SearchBot\nDisallow: /'),
    'no-response unknown unknown unknown',
  ],
  [
    'chatgpt-user',
    'is blocked where both groups agree',
    createRobotsRoutes('User-agent: OAI-SearchBot\nUser-agent: *\nDisallow: /'),
    BLOCKED,
  ],
  ['claude-searchbot', 'may run scripts', APP_SHELL_ROUTES, 'needs-rendering yes unknown unknown'],
  ['google-extended', 'gets no index verdict', {}, 'control-only yes unknown unknown'],
  [
    'google-extended',
    'gets none when refused either',
    createRobotsRoutes('User-agent: *\nDisallow: /'),
    'robots-blocked no unknown unknown',
  ],
  [
    '__usage_ai-training',
    'is never the general group',
    createRobotsRoutes('User-agent: *\nDisallow: /'),
    'control-only yes unknown unknown',
  ],
  ['generic', 'has no group of its own', createRobotsRoutes('User-agent: generic\nDisallow: /'), INDEXABLE],
  ['MJ12bot', 'is any token that the user types', createRobotsRoutes('User-agent: mj12bot\nDisallow: /'), BLOCKED],
])('%s %s', async (bot, _name, routes, expected) => {
  const { reason, crawl, index, follow } = (
    await checkFakeWebPage(createFakeWeb({ '/p': createPageResponse(), ...routes }), '/p', { botId: bot })
  ).audit.start;
  expect(`${reason} ${crawl} ${index} ${follow}`).toBe(expected);
});

test('every profile is found by its id and has a source URL and a verification date', () => {
  for (const bot of BOTS) {
    expect(getBotProfile(bot.id.toUpperCase())).toBe(bot);
    expect([isUserAgentToken(bot.id), URL.canParse(bot.sourceUrl), Date.parse(bot.verifiedDate) > 0]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

const formatCodeList = (identifiers) => identifiers.map((identifier) => `\`${identifier}\``).join(', ');

function createTableRow(bot) {
  const { robotsFailure: failure, directives } = bot;
  const crawlerCells = [
    bot.obeysRobots === 'yes' ? 'yes' : 'may not',
    `${failure.on5xx === 'disallow' ? 'halts' : 'crawls'}${failure.isAssumed ? ' (assumed)' : ''}`,
    bot.obeysCrawlDelay,
    bot.runsScripts,
    formatCodeList(
      directives.supportedDirectives.filter((name) =>
        ['noindex', 'nofollow', 'none', 'unavailable_after'].includes(name),
      ),
    ) || 'unknown',
  ];
  return [
    `[${bot.id.replaceAll('_', '\\_')}](${bot.sourceUrl})`,
    bot.controlledUsage ? `${PURPOSE_LABELS[bot.purpose]}: ${bot.controlledUsage}` : PURPOSE_LABELS[bot.purpose],
    formatCodeList(bot.tokens),
    DIALECTS[bot.dialect]?.name ?? 'robots-parser',
    ...crawlerCells.map((cell) => (bot.controlledUsage ? '' : cell)),
    bot.verifiedDate,
  ];
}

// Run `npx vitest run --project unit bots --update` to regenerate the table.
test('docs/bot-table.md matches the bot profiles', async () => {
  const columns = [
    'Id and source',
    'Purpose',
    'Groups, in order',
    'Dialect',
    'Obeys robots.txt',
    'If robots.txt is 5xx',
    'Crawl-delay',
    'Runs scripts',
    'Documented directives',
    'As of',
  ];
  const table = [columns, columns.map(() => '---'), ...BOTS.map(createTableRow)].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  const intro = 'Made from the profiles in `src/core/verdict/bots`. [Bots](bots.md) explains how they are used.';
  await expect(`# Table of bots\n\n${intro}\n\n${table.join('\n')}\n`).toMatchFileSnapshot(
    '../../../../../docs/bot-table.md',
  );
});
