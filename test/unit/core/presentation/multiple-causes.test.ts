import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { formatPagesCsv } from '../../../../src/core/formats/exports/pages-csv.ts';
import { toReport } from '../../../../src/core/formats/json-report.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { formatPageCheckText } from '../../../../src/core/presentation/page-text.ts';
import { buildAudit, buildCanonicalTag, buildMetaTag, buildPageHtml } from '../../site-builder.ts';

async function explainPage(head: string, headerValue?: string) {
  const headers: [string, string][] = headerValue ? [['x-robots-tag', headerValue]] : [];
  const audit = await buildAudit({ pages: { '/': { body: buildPageHtml(head), headers } } });
  return { audit, ...explainVerdict(audit, audit.start) };
}

test('every output quotes both sources of a noindex that is in a header and a meta tag', async () => {
  const { audit, headline, fix, index } = await explainPage(buildMetaTag('noindex'), 'noindex');
  const expectedSources = ['X-Robots-Tag: noindex', buildMetaTag('noindex')];
  expect(headline).toContain('an X-Robots-Tag header and a meta tag each say “noindex”');
  expect(fix).toContain('remove it from both');
  expect(index.quotes).toEqual(expectedSources);
  expect(toReport(audit, []).pages[0]!.causes).toEqual(expectedSources);
  const findings = getFindings(audit);
  const outputs = [
    formatPageCheckText(audit, findings),
    formatPagesCsv(audit).replaceAll('""', '"'),
    findings[0]!.instances[0]!.detail,
  ];
  for (const output of outputs) for (const source of expectedSources) expect(output).toContain(source);
});

test('counts multiple meta tags, excluding one that targets another bot', async () => {
  const { headline, fix, index } = await explainPage(
    buildMetaTag('noindex') + buildMetaTag('none', 'googlebot') + buildMetaTag('noindex', 'bingbot'),
    'noindex',
  );
  expect(headline).toContain('2 meta tags');
  expect(fix).toContain('all 3');
  expect(index.quotes).toHaveLength(3);
});

test('quotes every source of a nofollow', async () => {
  const { fix, follow } = await explainPage(buildMetaTag('nofollow'), 'nofollow');
  expect(fix).toContain('from both places');
  expect(follow.quotes).toEqual(['X-Robots-Tag: nofollow', buildMetaTag('nofollow')]);
});

test('quotes the secondary causes of a noindex page and includes them in the fix', async () => {
  const { fix, index } = await explainPage(
    buildMetaTag('noindex') + buildCanonicalTag('/other'),
    'unavailable_after: 2020-01-01',
  );
  expect(fix).toContain('also move or remove the unavailable_after date and make the page its own canonical');
  expect(index.quotes).toEqual([
    buildMetaTag('noindex'),
    'X-Robots-Tag: unavailable_after: 2020-01-01',
    buildCanonicalTag('/other'),
  ]);
});
