import { describe, expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  resolveSiteUrl,
  type SiteSpec,
} from '../../site-builder.ts';

const NOINDEX_TAG = buildMetaTag('noindex, nofollow');
const buildGeneratorTag = (content: string) => buildMetaTag(content, 'generator');
const buildScriptTag = (url: string) => `<script src="${url}"></script>`;
const WORDPRESS_TAG = buildGeneratorTag('WordPress 6.8');
const YOAST_TAGS = `${WORDPRESS_TAG}<script type="application/ld+json" class="yoast-schema-graph">{}</script>`;
const NEXT_SCRIPT = buildScriptTag('/_next/static/chunks/a.js');

const findFinding = async (ruleId: string, spec: SiteSpec) =>
  getFindings(await buildAudit(spec)).find(({ id }) => id === ruleId);

async function explainLastPage(spec: SiteSpec) {
  const audit = await buildAudit(spec);
  return explainVerdict(audit, audit.findPageByUrl(resolveSiteUrl(Object.keys(spec.pages!).at(-1)!))!);
}

describe('platform recognition', () => {
  const getSiteNoindexFix = async (head: string, headers = []) =>
    (await findFinding('site-noindex', { pages: { '/': { headers, body: buildPageHtml(NOINDEX_TAG + head) } } }))!.fix;

  test.each([
    ['WordPress', WORDPRESS_TAG, []],
    ['WordPress', YOAST_TAGS, []],
    ['WordPress', buildScriptTag('/blog/wp-includes/js/a.js'), []],
    ['WordPress', '', [['link', '<https://site.test/wp-json/>; rel="https://api.w.org/"']]],
    ['MediaWiki', buildScriptTag('/w/load.php?lang=en&amp;modules=startup&amp;only=scripts'), []],
    ['DokuWiki', '<meta name="Generator" content="DokuWiki">', []],
    ['Next.js', buildScriptTag('https://cdn.test/_next/static/a.js'), []],
    ['Shopify', buildScriptTag('/cdn/shop/t/12/assets/global.js'), []],
    ['Wix', buildGeneratorTag('Wix.com Website Builder'), []],
    ['Squarespace', '', [['server', 'Squarespace']]],
    ['Webflow', buildGeneratorTag('Webflow'), []],
    ['Drupal', buildGeneratorTag('Drupal 11 (https://www.drupal.org)'), []],
    ['Ghost', buildGeneratorTag('Ghost 6.2'), []],
  ])('names the setting of %s for %s %j', async (name, head, headers) => {
    expect(await getSiteNoindexFix(head, headers)).toContain(` In ${name}, `);
  });

  test.each([
    buildScriptTag('https://widgets.test/wp-content/plugins/chat.js'),
    buildScriptTag('https://cdn.shopify.com/s/javascripts/buy-button.js'),
    buildGeneratorTag('Ghostscript 10'),
    buildMetaTag('WordPress hosting', 'description'),
  ])('names no platform for %s', async (head) => {
    expect(await getSiteNoindexFix(head)).toBe(await getSiteNoindexFix(''));
  });

  test('prefers a plugin to its platform, and looks at the start page for a finding on another file', async () => {
    const spec = { robots: 'User-agent: *\nDissallow: /a', pages: { '/': buildPageHtml(YOAST_TAGS) } };
    expect((await findFinding('robots-syntax', spec))!.fix).toContain('In Yoast SEO, edit robots.txt');
  });
});

describe('the fix of a noindex verdict', () => {
  const settings = { mode: 'check' } as const;
  const noindexPage = buildPageHtml(YOAST_TAGS + NOINDEX_TAG);

  test('names the site-wide setting if no page is indexable', async () => {
    expect((await explainLastPage({ pages: { '/': noindexPage } })).fix).toContain('In WordPress, clear “Discourage');
  });

  test('names only the per-page setting if another page is indexable', async () => {
    const pages = { '/': buildPageHtml(YOAST_TAGS, buildLinksHtml('/a')), '/a': noindexPage };
    const { fix } = await explainLastPage({ pages });
    expect(fix).toContain('In Yoast SEO');
    expect(fix).not.toContain('Discourage');
  });

  test('makes the site-wide setting conditional in a page check', async () => {
    const { fix } = await explainLastPage({ settings, pages: { '/a': noindexPage } });
    expect(fix).toContain('If every page has it: in WordPress, clear “Discourage');
  });

  test('names no setting for a header', async () => {
    const page = { headers: [['x-robots-tag', 'noindex']], body: buildPageHtml(WORDPRESS_TAG) };
    expect((await explainLastPage({ pages: { '/': page } })).fix).not.toContain('WordPress');
  });
});

describe('Next.js', () => {
  const streamedTags =
    buildCanonicalTag('/') +
    `<link rel="alternate" hreflang="en" href="${resolveSiteUrl('/')}">` +
    `<link rel="alternate" hreflang="de" href="${resolveSiteUrl('/de')}">`;
  const buildStreamedSite = (botId: string, head = NEXT_SCRIPT): SiteSpec => {
    const page = buildPageHtml(head, buildLinksHtml('/?ref=a', '/de') + streamedTags);
    const germanPage = buildPageHtml(head, `Auf Deutsch${streamedTags.replace('"/"', '"/de"')}`);
    return { settings: { botId }, pages: { '/de': germanPage, '/': page, '/?ref=a': page } };
  };
  const getMetadataFindings = async (spec: SiteSpec) =>
    getFindings(await buildAudit(spec)).filter(({ id }) => /^(?:canonical|hreflang|duplicate)/.test(id));

  test.each(['bingbot', 'yandexbot', 'applebot', 'duckduckbot', 'baiduspider', 'adsbot-google'])(
    'reports nothing about streamed metadata for %s, which gets it in the head',
    async (botId) => expect(await getMetadataFindings(buildStreamedSite(botId))).toEqual([]),
  );

  test('says that the position of the metadata is an assumption', async () => {
    expect((await explainLastPage(buildStreamedSite('bingbot'))).notes.join()).toContain(
      'is assumed to get it in the head',
    );
  });

  test('reports the body’s tags for Bingbot if its User-Agent was sent', async () => {
    const settings = { botId: 'bingbot', userAgent: 'bot', ownsServer: true } as const;
    const findings = await getMetadataFindings({ ...buildStreamedSite('bingbot'), settings });
    expect(findings.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['canonical-outside-head', 'hreflang-invalid']),
    );
  });

  test('names htmlLimitedBots for Googlebot', async () => {
    const findings = await getMetadataFindings(buildStreamedSite('googlebot'));
    expect(findings.map(({ id }) => id).sort()).toEqual([
      'canonical-outside-head',
      'duplicate-content',
      'hreflang-invalid',
    ]);
    for (const { fix } of findings) expect(fix).toContain('htmlLimitedBots');
  });

  test('reports tags in the body of a Pages Router page for every bot', async () => {
    const spec = buildStreamedSite('bingbot', buildScriptTag('/_next/static/chunks/pages/_app-1.js'));
    expect((await findFinding('canonical-outside-head', spec))!.fix).not.toContain('htmlLimitedBots');
  });

  test.each([
    '<template data-dgst="NEXT_HTTP_ERROR_FALLBACK;404"></template>',
    '<script>$RX("B:1","NEXT_NOT_FOUND")</script>',
    String.raw`<script>self.__next_f.push([1,"c:E{\"digest\":\"NEXT_HTTP_ERROR_FALLBACK;404\"}\n"])</script>`,
  ])('reports %s as a soft 404', async (marker) => {
    const spec = { pages: { '/a': buildPageHtml(NEXT_SCRIPT, marker + buildMetaTag('noindex')) } };
    expect((await findFinding('soft-404', spec))!.fix).toContain('notFound()');
    expect((await explainLastPage(spec)).headline).toContain('soft 404');
  });

  test.each([
    '<code>NEXT_HTTP_ERROR_FALLBACK;404</code>',
    '<template data-dgst="NEXT_HTTP_ERROR_FALLBACK;403"></template>',
  ])('does not report %s as a soft 404', async (text) => {
    const spec = { pages: { '/a': buildPageHtml(NEXT_SCRIPT, text + buildMetaTag('noindex')) } };
    expect(await findFinding('soft-404', spec)).toBeUndefined();
  });
});

test.each([
  ['MediaWiki 1.43', '/wiki/Special:WhatLinksHere/Tea', false],
  ['MediaWiki 1.43', '/index.php?title=Spécial:Pages_liées/Thé', false],
  ['MediaWiki 1.43', '/wiki/Служебная:Ссылки_сюда/Чай', false],
  ['MediaWiki 1.43', '/index.php?title=Tea&redlink=1', false],
  ['MediaWiki 1.43', '/wiki/Project:About', true],
  ['MediaWiki 1.43', '/wiki/Special:Misspelt', true],
  ['Hugo 0.150', '/wiki/Special:WhatLinksHere/Tea', true],
])('on %s, a link to the 404 at %s is broken: %s', async (generator, path, isBroken) => {
  const pages = { '/': buildPageHtml(buildGeneratorTag(generator), buildLinksHtml(path)), [path]: { status: 404 } };
  expect((await findFinding('broken-link', { pages })) !== undefined).toBe(isBroken);
});
