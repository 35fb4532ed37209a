import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import robotsParser from 'robots-parser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { crawlSite, type CrawlSiteOptions, type Report } from '../../../src/api/index.ts';
import { getCmsPackageVersions } from '../../real-sites/debian-packages.ts';
import { LINKED_TITLES_BY_TITLE, startMediaWikiSite } from '../../real-sites/mediawiki-site.ts';
import type { RealSite } from '../../real-sites/real-site.ts';
import { createParagraph } from '../../real-sites/sample-text.ts';
import { startWordPressSite } from '../../real-sites/wordpress-site.ts';
import { runCli } from '../cli/run-cli.ts';

const isSkipped = !process.env.REQUIRE_CMS_TESTS && !getCmsPackageVersions();
const SETUP_TIMEOUT_MS = 180_000;

/** Neither system needs JavaScript for its content or its links. */
const crawl = ({ origin }: RealSite, options: CrawlSiteOptions = {}): Promise<Report> =>
  crawlSite(origin, { pace: 'owner', render: 'never', ...options });

/** Returns the URLs of each error and warning, by finding id. */
const getProblemUrls = ({ findings }: Report) =>
  Object.fromEntries(findings.filter(({ severity }) => severity !== 'info').map(({ id, urls }) => [id, urls]));

const getFindingUrls = ({ findings }: Report, findingId: string) => findings.find(({ id }) => id === findingId)?.urls;

/** Returns the URLs among `urls` that the suggested rules of `report` block, according to an independent parser. */
function findBlockedUrls({ start, findings }: Report, urls: string[]): string[] {
  const lines = ['User-agent: *', ...findings.flatMap(({ robotsRules }) => robotsRules ?? [])];
  const robots = robotsParser(new URL('/robots.txt', start).href, lines.join('\n'));
  return urls.filter((url) => robots.isDisallowed(url));
}

const getIndexableUrls = ({ pages }: Report) => pages.filter(({ index }) => index === 'yes').map(({ url }) => url);

async function crawlAsText({ origin }: RealSite): Promise<string> {
  return (await runCli(['crawl', origin, '--pace', 'owner', '--render', 'never', '--max-pages', '10'])).stdout;
}

describe.skipIf(isSkipped)('WordPress', () => {
  test('a healthy blog has no error or warning', { timeout: SETUP_TIMEOUT_MS }, async () => {
    await using site = await startWordPressSite();
    const report = await crawl(site, { maxPages: 200 });
    expect(report.complete).toBe(true);
    expect(getIndexableUrls(report).filter((url) => /\/growing-\w+\/$/.test(url))).toHaveLength(60);
    expect(getProblemUrls(report)).toEqual({});
    expect(getFindingUrls(report, 'missing-from-sitemap')).toBeUndefined();
    expect(findBlockedUrls(report, getIndexableUrls(report))).toEqual([]);
  });

  test('names the setting that discourages search engines', async () => {
    await using site = await startWordPressSite();
    await site.runScript(`update_option('blog_public', 0);`);
    expect(await crawlAsText(site)).toMatch(/\[site-noindex\][^[]*Discourage search engines/);
  });

  describe('with faults', () => {
    const FAULTY_PLUGIN = `<?php
      add_filter('wp_robots', fn($robots) => is_single('growing-fig') ? ['noindex' => true] : $robots);
      add_filter('robots_txt', fn($text) => "User-agent: *\\nDisallow: /wp-content/themes/\\n$text");
      add_action('wp_head', fn() => is_single('growing-kale') && print '<img src="/pixel.gif">', 0);
      add_filter('get_canonical_url', fn($url) => is_single('growing-mint') ? home_url('/growing-sage/') : $url);
      add_action('template_redirect', fn() => is_single('growing-pear') && wp_redirect(home_url('/'), 301) && exit);`;
    let origin: string;
    let report: Report;

    beforeAll(async () => {
      await using site = await startWordPressSite();
      await writeFile(join(site.directory, 'wp-content/mu-plugins/faults.php'), FAULTY_PLUGIN);
      await site.runScript(`wp_trash_post(get_page_by_path('growing-leek', OBJECT, 'post')->ID);`);
      ({ origin } = site);
      report = await crawl(site, { maxPages: 200 });
    }, SETUP_TIMEOUT_MS);

    test.each([
      ['a linked post in the trash', 'broken-link', '/growing-leek/'],
      ['a noindex post in the sitemap', 'sitemap-lists-non-indexable', '/growing-fig/'],
      ['a disallowed theme', 'resource-blocked', '/wp-content/themes/twentytwentytwo/style.css?ver=1.3'],
      ['an image that ends the head', 'canonical-outside-head', '/growing-kale/'],
      ['a canonical to another post', 'canonical-content-differs', '/growing-mint/'],
      ['a post that redirects to the home page', 'redirect-to-home', '/growing-pear/'],
    ])('finds %s', (_, findingId, path) => {
      expect(getFindingUrls(report, findingId)).toContain(origin + path);
    });
  });
});

/** Returns the fewest clicks to each article from the titles in `rootDepths`. Categories provide no shorter path. */
function computeArticleDepths(rootDepths: [title: string, depth: number][]): Map<string, number> {
  const depthsByTitle = new Map<string, number>();
  function visitArticle(title: string, depth: number): void {
    if (depth >= (depthsByTitle.get(title) ?? Infinity)) return;
    depthsByTitle.set(title, depth);
    for (const linkedTitle of LINKED_TITLES_BY_TITLE.get(title)!) visitArticle(linkedTitle, depth + 1);
  }
  for (const [title, depth] of rootDepths) visitArticle(title, depth);
  return depthsByTitle;
}

describe.skipIf(isSkipped).each(['short', 'query'] as const)('a healthy MediaWiki with %s URLs', (urlStyle) => {
  const titles = [...LINKED_TITLES_BY_TITLE.keys()];
  let site: Awaited<ReturnType<typeof startMediaWikiSite>>;
  let report: Report;

  beforeAll(async () => {
    site = await startMediaWikiSite(urlStyle);
    report = await crawl(site);
  }, SETUP_TIMEOUT_MS);
  afterAll(() => site.close());

  test('a default crawl finds 35 articles or more, at the right depths', () => {
    const findPage = (title: string) => report.pages.find(({ url }) => url === site.getArticleUrl(title));
    const foundTitles = titles.filter((title) => findPage(title)?.reason === 'indexable');
    expect(foundTitles.length).toBeGreaterThanOrEqual(35);

    // The sidebar's random-page link puts one article a click from the main page.
    const randomTitles = titles.filter(
      (title) => site.getArticleUrl(title) === findPage('Special:Random')?.redirectsTo,
    );
    const expectedDepths = computeArticleDepths([['Main Page', 0], ...randomTitles.map((title) => [title, 1])]);
    expect(foundTitles.map((title) => [title, findPage(title)!.depth])).toEqual(
      foundTitles.map((title) => [title, expectedDepths.get(title)]),
    );
  });

  test('the only errors or warnings are the footer’s links to pages that do not exist', () => {
    const footerUrls = ['About', 'General disclaimer', 'Privacy policy'].map((name) =>
      site.getArticleUrl(`Plant wiki:${name}`),
    );
    expect(getProblemUrls(report)).toEqual({ 'broken-link': footerUrls });
  });

  test('the suggested rules block no indexable page', () => {
    expect(report.findings.flatMap(({ robotsRules }) => robotsRules ?? [])).not.toEqual([]);
    expect(findBlockedUrls(report, [...getIndexableUrls(report), ...titles.map(site.getArticleUrl)])).toEqual([]);
  });
});

describe.skipIf(isSkipped)('MediaWiki with faults', () => {
  test('names the setting of a site-wide noindex', async () => {
    await using site = await startMediaWikiSite('short');
    await appendFile(join(site.directory, 'LocalSettings.php'), `$wgDefaultRobotPolicy = 'noindex,nofollow';`);
    expect(await crawlAsText(site)).toMatch(/\[site-noindex\][^[]*\$wgDefaultRobotPolicy/);
  });

  test('finds an orphan to which the random-page link redirects, and a copied article', async () => {
    await using site = await startMediaWikiSite('short');
    await site.editPage('Yarrow', createParagraph('Yarrow', 16));
    const text = createParagraph('Sorrel', 30);
    await site.editPage('Apple', `${text} [[Basil]] [[Bean]] [[Beetroot]] [[Blackberry]]`);
    await site.editPage('Basil', `${text} [[Category:Herbs]]`);
    await appendFile(
      join(site.directory, 'LocalSettings.php'),
      `$wgHooks['SpecialRandomGetRandomTitle'][] = function (&$random, &$isRedirect, &$namespaces, &$conditions) {
        $conditions['page_title'] = 'Yarrow';
      };`,
    );
    // The usual rule for short URLs. It makes a complete crawl small.
    await appendFile(join(site.directory, 'robots.txt'), 'Disallow: /w/index.php\n');
    const report = await crawl(site, { maxPages: 300 });

    const randomPage = report.pages.find(({ url }) => url === site.getArticleUrl('Special:Random'));
    expect(randomPage!.redirectsTo).toBe(site.getArticleUrl('Yarrow'));
    expect(getFindingUrls(report, 'orphan-page-possible')).toEqual([site.getArticleUrl('Yarrow')]);
    expect(getFindingUrls(report, 'near-duplicate')).toEqual([site.getArticleUrl('Basil')]);
  });
});
