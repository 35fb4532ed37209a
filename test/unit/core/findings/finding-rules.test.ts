import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { FINDING_RULES, getFindings } from '../../../../src/core/findings/catalogue.ts';
import { createDraftRobotsRecord } from '../../../../src/core/model/robots-record.ts';
import { GOOGLEBOT } from '../../../../src/core/verdict/bots/google-bots.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildSite,
  buildUrlsetXml,
  resolveSiteUrl,
  TEST_SITE_ORIGIN,
} from '../../site-builder.ts';
import { RULE_CASES } from './rule-cases.ts';

const PROJECT_ROOT = new URL('../../../../', import.meta.url);
const ruleIds = FINDING_RULES.map(({ id }) => id).sort();

test('each rule file is registered once, with its file name as the id', () => {
  const files = readdirSync(new URL('src/core/findings/rules', PROJECT_ROOT));
  expect(files.map((file) => file.replace(/\.ts$/, '')).sort()).toEqual(ruleIds);
});

test('docs/findings.md lists exactly the registered rules and their severities', () => {
  const rows = readFileSync(new URL('docs/findings.md', PROJECT_ROOT), 'utf8').matchAll(
    /^\| `([\w-]+)` +\| (error|warning|info) /gm,
  );
  expect(Object.fromEntries(rows.map(([, id, severity]) => [id, severity]))).toEqual(
    Object.fromEntries(FINDING_RULES.map(({ id, severity }) => [id, severity])),
  );
});

test('each rule has a positive and a negative test case', () => {
  const coveredRules = Object.entries(RULE_CASES).filter(
    ([, { positiveCases, negativeCases }]) => positiveCases.length > 0 && negativeCases.length > 0,
  );
  expect(coveredRules.map(([id]) => id).sort()).toEqual(ruleIds);
});

test.each(['check', 'crawl'] as const)('a valid site produces no findings in %s mode', async (mode) => {
  const audit = await buildAudit({
    robots: `User-agent: *\nDisallow: /admin\nCrawl-delay: 1\nSitemap: ${resolveSiteUrl('/s.xml')}`,
    pages: {
      '/': buildPageHtml(
        buildCanonicalTag('/') + buildMetaTag('index, follow'),
        buildLinksHtml('/admin', '/featured', '/a?ref=1', '/thanks'),
      ),
      '/featured': buildRedirectStub('/a', 302),
      '/a': buildPageHtml(buildCanonicalTag('/a')).replace('Tea', 'Sencha'),
      '/a?ref=1': buildPageHtml(buildCanonicalTag('/a')),
      '/thanks': buildPageHtml(buildMetaTag('noindex')),
    },
    sitemaps: { '/s.xml': buildUrlsetXml('/', '/a') },
    settings: { mode },
  });
  expect(getFindings(audit)).toEqual([]);
});

test.each([200, 403, 503])(
  'a challenge with status %i produces no finding other than page-challenged',
  async (status) => {
    const headers = Object.entries({ 'cf-mitigated': 'challenge', 'x-robots-tag': 'noinde', refresh: '5; url=/b' });
    const audit = await buildAudit({ pages: { '/': { status, headers, body: '<script>check()</script>' } } });
    expect(audit.start.reason).toBe('challenged');
    expect(getFindings(audit).map(({ id }) => id)).toEqual(['page-challenged']);
  },
);

test('findings are sorted by descending severity, regardless of fetch order', async () => {
  const homePage = buildPageHtml('<meta http-equiv="refresh" content="60">', buildLinksHtml('/a', '/b', '/c'));
  const pageEntries = Object.entries({
    '/a': buildPageHtml(buildMetaTag('noinde')).replace('Tea', 'Sencha'),
    '/b': { status: 404 },
    '/c': { status: 410 },
  });
  const collectFindings = async (entries: typeof pageEntries) =>
    getFindings(await buildAudit({ pages: { '/': homePage, ...Object.fromEntries(entries) } }));
  const findings = await collectFindings(pageEntries);
  expect(findings.map(({ severity }) => severity)).toEqual(['error', 'warning', 'info']);
  expect(await collectFindings(pageEntries.toReversed())).toEqual(findings);
});

test('a draft robots.txt is evaluated instead of the live one', async () => {
  const site = await buildSite({ robots: 'User-agent: *\nDissallow: /a' });
  const findings = getFindings(
    auditSite(site, GOOGLEBOT, createDraftRobotsRecord(TEST_SITE_ORIGIN, 'User-agent: *\nDisallow: /')),
  );
  expect(findings.map(({ id }) => id)).toEqual(['robots-blocks-site']);
});

test('reports all blocked sitemap URLs, including those beyond the row limit', async () => {
  const paths = Array.from({ length: 1500 }, (_, index) => `/b/${index}`);
  const audit = await buildAudit({
    robots: 'User-agent: *\nDisallow: /b',
    sitemaps: { '/sitemap.xml': buildUrlsetXml(...paths) },
  });
  expect(audit.omittedUrlCount).toBeGreaterThan(0);
  expect(getFindings(audit)[0]!.instances.map(({ url }) => url)).toEqual(paths.map(resolveSiteUrl).sort());
});

test('reports the first 20 diagnostics of a file and the count of the remainder', async () => {
  const [finding] = getFindings(await buildAudit({ robots: `User-agent: *\n${'Noindex: /a\n'.repeat(50)}` }));
  expect(finding!.instances).toHaveLength(21);
  expect(finding!.instances.at(-1)!.detail).toBe('And 30 more.');
});
