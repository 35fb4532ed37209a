import { expect, test } from 'vitest';
import { detectUnboundedForm, suggestFormRules } from '../../../../src/core/audit/form-disallow-rules.ts';
import { previewForm } from '../../../../src/core/audit/form-preview.ts';
import { getSiteForms } from '../../../../src/core/audit/site-forms.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { renderHtmlReport } from '../../../../src/core/formats/exports/html-report.ts';
import { renderSitemapXml } from '../../../../src/core/formats/exports/sitemap-xml.ts';
import { toReport } from '../../../../src/core/formats/json-report.ts';
import { buildSiteTree } from '../../../../src/core/presentation/site-tree.ts';
import { archiveRoutes, harvests } from '../../../sites/demo/archive.ts';
import { crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';
import { buildAudit, buildLinksHtml, buildPageHtml, resolveSiteUrl } from '../../site-builder.ts';

const SELECT_HTML = '<select name="kind"><option>a<option>b<option>c</select>';

test.each([
  [SELECT_HTML, 3, false, '/find?kind=b'],
  [
    `${SELECT_HTML}<input type="checkbox" name="t" value="x"><input type="checkbox" name="t" value="y">`,
    12,
    false,
    '/find?kind=b&t=x',
  ],
  [`${SELECT_HTML}<select name="sub" disabled></select>`, 3, true, '/find?kind=b'],
  ['<input type="search" name="q">', Infinity, false, '/find?q=tea'],
])('previews the submission URLs of %s', async (fields, count, isLowerBound, expectedFirstPath) => {
  const audit = await buildAudit({ pages: { '/': buildPageHtml('', `<form action="/find">${fields}</form>`) } });
  const preview = previewForm(getSiteForms(audit)[0]!.form, audit.start.record!);
  expect(preview).toMatchObject({ urlCount: count, isLowerBound });
  expect(preview.sampleUrls[0]).toBe(resolveSiteUrl(expectedFirstPath));
});

test('the suggested Disallow rule blocks the URLs with the text field and no other URL on that path', async () => {
  const paths = ['/find?kind=a&q=tea', '/find', '/find?kind=a', '/find?kind=a&faq=1', '/finder?kind=a&q=tea'];
  const homePage = buildPageHtml(
    '',
    `<form action="/find">${SELECT_HTML}<input type="search" name="q"></form>${buildLinksHtml(...paths)}`,
  );
  const pages = { '/': homePage, ...Object.fromEntries(paths.map((path) => [path, buildPageHtml()])) };
  const unblockedAudit = await buildAudit({ pages });
  const unboundedForm = detectUnboundedForm(unblockedAudit, getSiteForms(unblockedAudit)[0]!)!;
  const blockedAudit = await buildAudit({
    pages,
    robots: `User-agent: *\n${suggestFormRules(unblockedAudit, unboundedForm).robotsRules.join('\n')}`,
  });
  expect(blockedAudit.pages.filter(({ crawl }) => crawl === 'no').map(({ url }) => url)).toEqual([
    resolveSiteUrl(paths[0]!),
  ]);
});

test('reports and exports the pages that a probe discovers, but not its result pages', async () => {
  const web = createFakeWeb({ ...archiveRoutes, '/': archiveRoutes['/archive'] });
  const { audit } = await crawlFakeWeb(web, { probe: { maxSubmissions: 80, formKey: null } });
  const findings = getFindings(audit);
  const { probe } = toReport(audit, findings).forms.find(({ action }) => action.endsWith('/find'))!;
  expect(probe!.pages.map((url) => new URL(url).pathname)).toEqual(harvests.map(({ path }) => path).sort());
  expect(probe!.only).toBe(true);
  expect(probe!.inputs.slice(0, 3).map(({ effect }) => effect)).toEqual(['mattered', 'mattered', 'dropped']);
  expect(buildSiteTree(audit, 'clicks').roots.map(({ name }) => name)).toContain('Could be reached through a form');
  expect(renderSitemapXml(audit)).toContain(harvests[0]!.path);
  expect(renderSitemapXml(audit)).not.toContain('/find');
  const resultPageFindings = findings.filter(({ instances }) => instances.some(({ url }) => url.includes('/find')));
  expect(resultPageFindings.map(({ id }) => id).filter((id) => id !== 'form-endless-urls')).toEqual([]);
  expect(await renderHtmlReport(audit, findings)).toContain('9 pages could be reached only through a form');
});
