import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSubmissionUrl } from '../../../../../src/core/parsers/forms/submission-url.ts';
import { createFieldRecord, createFormRecord, createSelectRecord } from './form-builders.ts';

const buildQuery = (fields, formOverrides = {}, selectedValues = {}) =>
  buildSubmissionUrl(createFormRecord(fields, formOverrides), new Map(Object.entries(selectedValues)))?.split('?')[1];

test.each([
  ['', []],
  [
    'a=x+y%26z',
    [
      createFieldRecord('hidden', 'a', { value: 'x y&z' }),
      createFieldRecord('text', 'b', { disabled: true }),
      createFieldRecord('text', ''),
    ],
  ],
  [
    'a=1&b=3&c=1&c=3',
    [
      createSelectRecord('a', ['1', '2']),
      createSelectRecord('b', ['1*', '3*']),
      createSelectRecord('c', ['1*', '2', '3*'], { multiple: true }),
      createSelectRecord('d', ['1'], { multiple: true }),
    ],
  ],
  [
    'r=2&c=on',
    [
      ...['1', '2'].map((value) => createFieldRecord('radio', 'r', { value, checked: true })),
      createFieldRecord('checkbox', 'c', { value: 'on', checked: true }),
      createFieldRecord('checkbox', 'd'),
    ],
  ],
  [
    'go=1',
    [
      createFieldRecord('reset', 'r'),
      createFieldRecord('submit', 'go', { value: '1' }),
      createFieldRecord('submit', 'other'),
    ],
  ],
  ['map.x=0&map.y=0', [createFieldRecord('image', 'map')]],
  ['_charset_=UTF-8', [createFieldRecord('hidden', '_charset_')]],
  [
    't=a%0D%0Ab&i=ab',
    [createFieldRecord('textarea', 't', { value: 'a\nb' }), createFieldRecord('text', 'i', { value: 'a\nb' })],
  ],
  [
    'r=50&s=6&n=&c=%23000000&d=',
    [
      createFieldRecord('range', 'r'),
      createFieldRecord('range', 's', { min: '0', max: '10', step: '3' }),
      createFieldRecord('number', 'n', { value: 'x' }),
      createFieldRecord('color', 'c'),
      createFieldRecord('date', 'd', { value: 'today' }),
    ],
  ],
])('default values produce the query ?%s', (expectedQuery, fields) => {
  expect(buildQuery(fields)).toBe(expectedQuery);
});

test('selected values appear once, at the position of their field', () => {
  const checkboxes = ['1', '2'].map((value) => createFieldRecord('checkbox', 'c', { value }));
  const fields = [
    createFieldRecord('hidden', 'c', { value: '0' }),
    ...checkboxes,
    createSelectRecord('m', ['a']),
    createFieldRecord('text', 'q'),
  ];
  expect(buildQuery(fields, {}, { q: ['x'], c: ['1', '2'], m: [], absent: ['1'] })).toBe('c=0&c=1&c=2&q=x');
});

test('the formaction and formmethod of the button take precedence, and the query of the action is removed', () => {
  const button = createFieldRecord('submit', '', { formAction: 'https://a.test/other?old=1', formMethod: 'get' });
  expect(buildSubmissionUrl(createFormRecord([createFieldRecord('text', 'q'), button], { method: 'post' }))).toBe(
    'https://a.test/other?q=',
  );
  expect(buildSubmissionUrl(createFormRecord([createFieldRecord('submit', '', { formMethod: 'post' })]))).toBeNull();
  expect(buildSubmissionUrl(createFormRecord([], { action: null }))).toBeNull();
});

test.each([
  ['windows-1252', 'é€я', 'q=%E9%80%26%231103%3B'],
  ['windows-1251', 'я', 'q=%FF'],
  ['Shift_JIS', '日本ア', 'q=%93%FA%96%7B%83A'],
  ['GBK', '中', 'q=%D6%D0'],
  ['UTF-16LE', 'é', 'q=%C3%A9'],
  ['ISO-2022-JP', '日', undefined],
])('encodes the query in %s', (charset, value, expectedQuery) => {
  expect(buildQuery([createFieldRecord('text', 'q', { value })], { charset })).toBe(expectedQuery);
});

test('a selected value round-trips through URLSearchParams', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (value) => {
      expect(new URLSearchParams(buildQuery([createFieldRecord('text', 'q')], {}, { q: [value] })).get('q')).toBe(
        value,
      );
    }),
    { seed: 1 },
  );
});
