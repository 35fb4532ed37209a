import { expect, test } from 'vitest';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { createPageResponse, createRedirectResponse } from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

test('applies a directive at the end of a very long header and limits the stored signals before it', async () => {
  const headerValue = `${Array.from({ length: 5000 }, (_, index) => `a${index}, nofollow, `).join('')}bingbot: all, googlebot: noindex`;
  const { audit } = await checkFakeWebPage(
    createFakeWeb({ '/': createPageResponse('', { headers: { 'X-Robots-Tag': headerValue } }) }),
    `${FAKE_WEB_ORIGIN}/`,
  );
  expect(audit.start).toMatchObject({ reason: 'noindex', follow: 'no' });
  expect(audit.start.evidence.signals).toHaveLength(102);
  expect(audit.start.evidence.noindex.source).toMatch(/^X-Robots-Tag: a0, .*… noindex$/);
});

test('the headline truncates a very long redirect target', async () => {
  const { audit } = await checkFakeWebPage(
    createFakeWeb({ '/': createRedirectResponse(`/${'long-'.repeat(20_000)}`) }),
    `${FAKE_WEB_ORIGIN}/`,
  );
  expect(explainVerdict(audit, audit.start).headline).toMatch(/^This URL redirects.{300,400}…/);
});
