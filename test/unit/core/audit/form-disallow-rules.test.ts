import { escapeUTF8 } from 'entities/escape';
import { expect, test } from 'vitest';
import { detectUnboundedForm, suggestFormRules } from '../../../../src/core/audit/form-disallow-rules.ts';
import { addDisallowRules } from '../../../../src/core/audit/robots-suggestion/add-disallow-rules.ts';
import { getSiteForms } from '../../../../src/core/audit/site-forms.ts';
import { createPageResponse } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';

// A browser rewrites a line break in a field name, and Google has no escape for `*`, so no rule matches those links.
test.for([
  ['\n', 0],
  ['\r', 0],
  ['\u2028', 1],
  ['\x85', 1],
  [' #', 1],
  ['*$', 0],
] as const)(
  'a form with %j in its action and field name adds only Disallow lines to robots.txt',
  async ([specialCharacters, ruleCount]) => {
    const name = `q${specialCharacters}Allow: /`;
    const escapedName = escapeUTF8(name).replaceAll('\r', '&#13;');
    const action = `/find${encodeURIComponent(name)}`;
    const resultPath = `${action}?${new URLSearchParams({ [name]: 'tea' })}`;
    const web = createFakeWeb({
      '/': createPageResponse(
        `<form action="${action}"><input name="${escapedName}"></form><a href="${resultPath}">Tea</a>`,
      ),
      '*': createPageResponse(),
    });
    const { audit } = await crawlFakeWeb(web);
    const { robotsRules } = suggestFormRules(audit, detectUnboundedForm(audit, getSiteForms(audit)[0]!)!);
    expect(robotsRules).toHaveLength(ruleCount);
    expect(addDisallowRules('User-agent: *\n', robotsRules, audit.bot)).toMatch(
      /^User-agent: \*\n(?:Disallow: \/find[\w%+]+\?(?:\*&)?[\w%+]+=\n)*$/,
    );
  },
);
