import * as fc from 'fast-check';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildProbeUrl, getProbeInputs } from '../../src/core/audit/probe/probe-inputs.ts';
import { buildSubmissionUrl } from '../../src/core/parsers/forms/submission-url.ts';
import { parseHtmlBytes } from '../../src/core/parsers/html/parse-html.ts';
import { BROWSER_FLAGS } from '../../src/node/browser/browser-flags.ts';
import { getBrowser } from '../../src/node/browser/get-browser.ts';
import { createTypedResponse, startTestServer } from '../sites/test-server.ts';
import { LOOPBACK_ONLY_FLAG } from './harness.ts';

let browser, tab, site;
beforeAll(async () => {
  // A 204 response prevents navigation, so the form remains loaded after submission.
  site = await startTestServer({ '/favicon.ico': { status: 204 }, '*': { status: 204 } });
  browser = await launch({
    executablePath: await getBrowser(),
    pipe: true,
    args: [...BROWSER_FLAGS, LOOPBACK_ONLY_FLAG],
  });
  tab = await browser.newPage();
});
afterAll(async () => {
  await browser?.close();
  await site?.[Symbol.asyncDispose]();
});

/**
 * Loads `markup` in Chromium and returns the `FormRecord` that Crawlsight parses from its first form. Non-ASCII
 * characters are encoded as character references, so the markup is valid in any `charset`.
 */
async function loadForm(markup, charset = 'utf-8') {
  const asciiMarkup = markup.replace(/\P{ASCII}/gu, (character) => `&#${character.codePointAt(0)};`);
  const body = Buffer.from(`<!doctype html>${asciiMarkup}`);
  const [path, type] = ['/shop/page?old=1', `text/html; charset=${charset}`];
  site.routes[path] = createTypedResponse(type, body);
  await tab.goto(site.origin + path);
  return parseHtmlBytes(body, site.origin + path, type).record.forms[0];
}

/** Sets `fieldValues` in the form, submits it with the default button, and returns the URL that the server received. */
async function submitForm(fieldValues = {}) {
  const requestedUrl = new Promise((resolve) => {
    site.routes['*'] = ({ path }) => (resolve(site.origin + path), { status: 204 });
  });
  await tab.evaluate((selectedValues: Record<string, string | null>) => {
    const form = document.forms[0]!;
    const controls = [...document.querySelectorAll<HTMLInputElement>('input, button, select, textarea')].filter(
      (control) => control.form === form,
    );
    for (const [name, value] of Object.entries(selectedValues)) {
      for (const control of controls.filter((candidate) => candidate.name === name && candidate.type !== 'hidden')) {
        if (/radio|checkbox/.test(control.type)) control.checked = control.value === value;
        else control.value = value!;
      }
    }
    form.noValidate = true;
    form.requestSubmit(controls.find(({ type }) => type === 'submit' || type === 'image'));
  }, fieldValues);
  return requestedUrl;
}

const createFormHtml = (fields, attributes = '') => `<form action="/do" ${attributes}>${fields}</form>`;
const createInputsHtml = (type, values, attributes = '') =>
  values.map((value, index) => `<input type="${type}" name="${type}${index}" value="${value}" ${attributes}>`).join('');

const EXAMPLES: Record<string, string | [markup: string, charset: string]> = {
  'hidden and disabled fields': createFormHtml(
    '<input type=hidden name=a value="x y&amp;~*"><input name=b disabled><input value=c>',
  ),
  fieldsets: createFormHtml(
    '<fieldset disabled><legend><input name=a></legend><legend><input name=b></legend><input name=c></fieldset>',
  ),
  radios: createFormHtml(
    '<input type=radio name=r value=1 checked><input name=t><input type=radio name=r checked><input type=radio name=s>',
  ),
  'a disabled radio that is checked last': createFormHtml(
    '<input type=radio name=r checked><input type=radio name=r checked disabled>',
  ),
  checkboxes: createFormHtml(
    '<input type=hidden name=c value=0><input type=checkbox name=c checked><input type=checkbox name=d>',
  ),
  'multiple selects': createFormHtml(
    '<select name=a multiple><option selected>1<option>2<option selected>3</select><select name=b multiple><option>1</select>',
  ),
  'list boxes': createFormHtml(
    '<select name=a size=3><option>1</select><select name=b size=1><option>1</select><select name=c size=" 2x"><option>1</select>',
  ),
  'a disabled first option': createFormHtml('<select name=a><option disabled>1<option>  two\n words </select>'),
  'a disabled placeholder': createFormHtml(
    '<select name=a><option disabled selected value="">Choose<option>1</select>',
  ),
  optgroups: createFormHtml(
    '<select name=a><optgroup disabled><option>1</optgroup><optgroup><option>2</select><select name=b><option>0<optgroup disabled><option selected>1</select>',
  ),
  'named submitters': createFormHtml(
    '<button type=button name=n></button><button name=go value=1></button><input type=submit name=other value=2>',
  ),
  'a submitter without a value': createFormHtml('<input type=submit name=go>'),
  'a button that opens a dialog': createFormHtml(
    '<button name=no commandfor=d command=show-modal></button><button name=go></button>',
  ),
  'an image button': createFormHtml('<input type=image name=go>'),
  'an image button with a value': createFormHtml('<input type=image name=go value=1>'),
  'a nameless image button': createFormHtml('<input name=q><input type=image value=1>'),
  formaction: createFormHtml('<input name=q><button formaction="other?x=1#y" formmethod=get></button>', 'method=post'),
  'form=': `<input form=f name=a>${createFormHtml('<input name=b form=none><input name=c>', 'id=f')}<button form=f name=d></button>`,
  _charset_: [
    createFormHtml('<input type=hidden name=_charset_><input type=hidden name=_CHARSET_ value=x>'),
    'windows-1251',
  ],
  dirname: createFormHtml(
    '<input name=q dirname=q.dir><textarea name=t dirname=t.dir dir=rtl></textarea><input type=checkbox name=c checked dirname=no>',
  ),
  'an inherited direction': `<div dir=RTL>${createFormHtml('<input name=a dirname=d><input name=b dirname=e dir=ltr><input type=hidden name=c dirname=f>')}</div>`,
  'the direction of the page': `<html dir=rtl>${createFormHtml('<input name=a dirname=d>')}`,
  'an automatic direction': createFormHtml(
    '<input name=a dirname=d dir=auto value="1 שלום"><input name=b dirname=e dir=auto value="a שלום">',
  ),
  newlines: createFormHtml(
    '<textarea name="a\nb">\n1\r\n2\r3&#13;</textarea><input name=t value="1\n2"><input type=hidden name=h value="1\n2&#13;">',
  ),
  'windows-1251': [createFormHtml('<input name="имя" value="Ёж № é 😀">'), 'windows-1251'],
  'windows-1252': [createFormHtml('<input name=q value="é € ž я">'), 'iso-8859-1'],
  Shift_JIS: [createFormHtml('<input name=q value="表示 ソ ｱ ① ¥ ‾ − ～ 髙 ⅰ ∵ 한 \\ \uE000">'), 'shift_jis'],
  'EUC-JP': [createFormHtml('<input name=q value="表示 ｱ ¥ ‾ − ～ é">'), 'euc-jp'],
  GBK: [createFormHtml('<input name=q value="中文 € 한">'), 'gbk'],
  Big5: [createFormHtml('<input name=q value="中文 十 卅 ═">'), 'big5'],
  'EUC-KR': [createFormHtml('<input name=q value="한글 똠">'), 'euc-kr'],
  'accept-charset': createFormHtml(
    '<input name=q value="ёж"><input type=hidden name=_charset_>',
    'accept-charset="none koi8-r utf-8"',
  ),
  'accept-charset of UTF-16': [createFormHtml('<input name=q value="ёж">', 'accept-charset=utf-16'), 'windows-1251'],
  numbers: createFormHtml(createInputsHtml('number', ['1e3', '1,5', '+1', '.5', '5.', '1e999', ' 1'])),
  sliders: createFormHtml(
    createInputsHtml('range', ['', '7', '-3', '200', 'x'], 'min=1 max=10 step=4') +
      createInputsHtml('range', ['', '2.5']),
  ),
  dates: createFormHtml(
    createInputsHtml('date', ['2024-02-29', '2023-02-29', '2024-02', '0000-01-01', '10:00', 'today']),
  ),
  'months and weeks': createFormHtml(
    createInputsHtml('month', ['2024-12', '2024-13', '2024-01-01']) +
      createInputsHtml('week', ['2020-W53', '2021-W53', '2021-W00']),
  ),
  times: createFormHtml(
    createInputsHtml('time', ['09:30', '24:00', '09:30:00.5', '9:30']) +
      createInputsHtml('datetime-local', ['2024-01-02 03:04:00', '2024-01-02T03:04:05.600', '2024-01-02']),
  ),
  'colours and addresses': createFormHtml(
    createInputsHtml('color', ['', '#AABBCC', '#AbC', 'none']) + createInputsHtml('url', [' http://a.test/ ']),
  ),
  'an empty action': '<base href="/else/"><form action=""><input name=q></form>',
  'a base': '<base href="/else/"><form action="find?x=1#y"><input name=q></form>',
  'no fields': createFormHtml(''),
  'a form in a table': '<table><form action="/do"><tr><td><input name=a></td></tr></form></table><input name=b>',
};

test.for(Object.entries(EXAMPLES))('%s', async ([, example]) => {
  const [markup, charset] = [example].flat();
  expect(buildSubmissionUrl(await loadForm(markup, charset))).toBe(await submitForm());
});

const textArbitrary = fc.string({ unit: fc.constantFrom(..."aZ0 +%=?#/~*'é€ёソ😀\n\t".split(/(?:)/u)), maxLength: 5 });
const createAttributesArbitrary = (...names) => fc.subarray(names).map((selectedValues) => selectedValues.join(' '));
const optionArbitrary = fc
  .tuple(textArbitrary, createAttributesArbitrary('selected', 'disabled'))
  .map(([value, booleanAttributes]) => `<option value="${value}" ${booleanAttributes}>x`);
const controlArbitrary = fc.oneof(
  fc
    .tuple(
      fc.constantFrom('text', 'search', 'hidden', 'number', 'date', 'week'),
      textArbitrary,
      createAttributesArbitrary('disabled', 'readonly'),
    )
    .map(([type, value, booleanAttributes]) => `<input type=${type} name=NAME value="${value}" ${booleanAttributes}>`),
  fc
    .tuple(
      fc.constantFrom('radio', 'checkbox'),
      fc.array(createAttributesArbitrary('checked', 'disabled'), { maxLength: 3 }),
    )
    .map(([type, attributeSets]) =>
      attributeSets
        .map((booleanAttributes, index) => `<input type=${type} name=NAME value=${index} ${booleanAttributes}>`)
        .join(''),
    ),
  fc
    .tuple(createAttributesArbitrary('multiple', 'size=3'), fc.array(optionArbitrary, { maxLength: 4 }))
    .map(
      ([booleanAttributes, options]) =>
        `<select name=NAME ${booleanAttributes}>${options.join('').replace(/value="/g, (match, offset) => match + offset)}</select>`,
    ),
  textArbitrary.map((value) => `<textarea name=NAME>${value}</textarea>`),
  textArbitrary.map((value) => `<button name=NAME value="${value}">Go</button>`),
);
const formArbitrary = fc.tuple(
  fc.array(controlArbitrary, { minLength: 3, maxLength: 8 }),
  fc.constantFrom('utf-8', 'windows-1251', 'shift_jis'),
  textArbitrary.map((word) => word.replaceAll('\n', '')),
);

const samples = await fc.sample(formArbitrary, { seed: 5, numRuns: 30 });

test.for(samples.map((sample, index) => [index, sample] as const))(
  'matches the submission URL of Chromium for generated form %i, with default and with entered values',
  async ([, [controls, charset, word]]) => {
    const formRecord = await loadForm(
      createFormHtml(controls.map((candidate, index) => candidate.replaceAll('NAME', `f${index}`)).join('')),
      charset,
    );
    expect(buildSubmissionUrl(formRecord)).toBe(await submitForm());
    const fieldValues = Object.fromEntries(
      getProbeInputs(formRecord, 0).flatMap(({ name, kind, values }) =>
        kind === 'text' ? [[name, word]] : values.slice(-1).map((value) => [name, value]),
      ),
    );
    expect(buildProbeUrl(formRecord, fieldValues)).toBe(await submitForm(fieldValues));
  },
);
