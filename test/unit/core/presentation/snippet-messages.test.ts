import { expect, test } from 'vitest';
import { getVerdictsForAllBots } from '../../../../src/core/audit/bot-verdicts.ts';
import { describeSnippetControls } from '../../../../src/core/presentation/snippet-messages.ts';
import { buildAudit, buildMetaTag, buildPageHtml } from '../../site-builder.ts';

async function describePage(head: string, body = '', fetchedAt?: number): Promise<string> {
  const audit = await buildAudit({ pages: { '/': buildPageHtml(head, body) } });
  if (fetchedAt) audit.start.record!.fetchedAt = fetchedAt;
  return describeSnippetControls(getVerdictsForAllBots(audit, audit.start))
    .map(({ text }) => text)
    .join('\n');
}

test.each([
  [buildMetaTag('nosnippet'), /^Google shows no.*AI Overviews.* Bing shows no.* Apple keeps[^.]*\.$/],
  [buildMetaTag('max-snippet:0'), /^Google shows no[^.]*\.$/],
  [buildMetaTag('max-snippet:50'), /^Google limits[^.]*\.$/],
  [buildMetaTag('max-snippet:-1'), /^$/],
  [buildMetaTag('noarchive'), /^Bing keeps the page out of Copilot.* Amazon does not train/],
  [buildMetaTag('noarchive, nocache', 'bingbot'), /^Bing limits Copilot[^.]*\.$/],
])('explains %s', async (head, expectedText) => {
  expect(await describePage(head)).toMatch(expectedText);
});

test('Bing’s controls have no effect after 1 March 2027', async () => {
  expect(await describePage(buildMetaTag('nocache'), '', Date.UTC(2027, 3, 1))).toBe('');
});

test('counts data-nosnippet only on the elements that Google reads', async () => {
  const body = `<div data-nosnippet>a</div><span DATA-NOSNIPPET="false">b</span><p data-nosnippet>c</p>
    <template><div data-nosnippet></div></template><!-- <div data-nosnippet> -->`;
  expect(await describePage('', body)).toContain('2 elements with data-nosnippet');
});
