import { expect, test } from 'vitest';
import { auditSite } from '../../../../../src/core/audit/audit.ts';
import { getFindings } from '../../../../../src/core/findings/catalogue.ts';
import { formatFindingMarkdown } from '../../../../../src/core/formats/exports/finding-markdown.ts';
import { createDraftRobotsRecord } from '../../../../../src/core/model/robots-record.ts';
import { buildAudit, buildLinksHtml, buildPageHtml, resolveSiteUrl, TEST_SITE_ORIGIN } from '../../../site-builder.ts';

const audit = await buildAudit({
  pages: { '/': buildPageHtml('', buildLinksHtml('/gone', '/later')), '/gone': { status: 404 } },
});
const finding = getFindings(audit).find(({ id }) => id === 'broken-link')!;

test('the Markdown contains the cause, the fix, each instance with its inlinks, and a partial-crawl notice', () => {
  const markdown = formatFindingMarkdown(audit, finding);
  for (const expectedText of [
    `# ${finding.title}`,
    finding.why,
    finding.fix,
    finding.source,
    '> The report is partial',
  ])
    expect(markdown).toContain(expectedText);
  expect(markdown).toContain(`- [ ] \`${resolveSiteUrl('/gone')}\``);
  expect(markdown).toContain(`  - Linked from 1 page:\n    - \`${resolveSiteUrl('/')}\` \`Link\``);
  expect(markdown).not.toContain('draft');
  expect(
    formatFindingMarkdown(auditSite(audit.site, audit.bot, createDraftRobotsRecord(TEST_SITE_ORIGIN, '')), finding),
  ).toContain('draft');
});

test('text from the site cannot escape its code span', () => {
  const instances = [{ url: resolveSiteUrl('/'), detail: '``a\n# b <img> @c\u202e`' }];
  const markdown = formatFindingMarkdown(audit, { ...finding, fix: 'Use <link> or *.', instances });
  expect(markdown).toContain('  - ``` ``a # b <img> @c ` ```\n');
  expect(markdown).toContain('Use \\<link> or \\*.');
});

test.each([10, 5000])(
  'the Markdown stays under the issue tracker size limit if each detail has %i characters',
  (length) => {
    const instances = Array.from({ length: 500 }, (_, index) => ({
      url: resolveSiteUrl(`/${index}`),
      detail: 'x'.repeat(length),
    }));
    const markdown = formatFindingMarkdown(audit, { ...finding, instances });
    expect(markdown.length).toBeLessThan(32_767);
    expect(markdown).toContain(`And ${500 - markdown.match(/^- \[ ]/gm)!.length} more.`);
  },
);
