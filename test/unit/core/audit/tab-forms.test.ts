import { expect, test } from 'vitest';
import { getPageForms } from '../../../../src/core/audit/tab-forms.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import { createPageResponse } from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

test('a form that exists only in the rendered DOM uses the formaction of its button', async () => {
  const url = `${FAKE_WEB_ORIGIN}/`;
  const { audit } = await checkFakeWebPage(createFakeWeb({ '/': createPageResponse() }), url);
  const renderedDom = parseHtmlText(
    '<form action=/a><input name=q><button formaction=/b?c></button></form>',
    url,
    'UTF-8',
  );
  audit.site.tabSnapshot = { url, status: 200, isClientNavigated: false, renderedDom, rawHtml: null };
  expect(getPageForms(audit)).toMatchObject([{ isTabOnly: true, action: `${FAKE_WEB_ORIGIN}/b` }]);
});
