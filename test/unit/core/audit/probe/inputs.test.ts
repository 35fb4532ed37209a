import { expect, test } from 'vitest';
import { buildProbeUrl, getProbeInputs, orderByBisection } from '../../../../../src/core/audit/probe/probe-inputs.ts';
import { createFieldRecord, createFormRecord, createSelectRecord } from '../../parsers/forms/form-builders.ts';

const createRadioField = (value, overrides = {}) => createFieldRecord('radio', 'a', { value, ...overrides });

test.each([
  ['a menu', [createSelectRecord('a', ['', 'x', 'y'])], { kind: 'menu', values: ['x', 'y'], isFilter: true }],
  ['a menu without “Any”', [createSelectRecord('a', ['x', 'y*'])], { values: ['x'], isFilter: false }],
  [
    'a required menu with a placeholder',
    [createSelectRecord('a', ['x'], { startsEmpty: true, required: true })],
    { values: ['x'], isValueRequired: true },
  ],
  [
    'radios',
    [createRadioField('x', { checked: true }), createRadioField('y'), createRadioField('z', { disabled: true })],
    { values: ['y'] },
  ],
  ['a ticked checkbox', [createFieldRecord('checkbox', 'a', { value: 'on', checked: true })], { values: [null] }],
  ['a required box', [createFieldRecord('search', 'a', { required: true })], { kind: 'text', isValueRequired: true }],
])('%s produces one input', (_name, fields, expectedInput) =>
  expect(getProbeInputs(createFormRecord(fields), 0)).toMatchObject([expectedInput]),
);

test('fields that a user cannot edit produce no input', () => {
  const fields = [
    createFieldRecord('hidden', 'a'),
    createFieldRecord('text', 'b', { readonly: true }),
    createFieldRecord('text', ''),
    createFieldRecord('submit', 'c'),
  ];
  expect(getProbeInputs(createFormRecord(fields), 0)).toEqual([]);
});

test('a disabled select is submitted only if a value is selected', () => {
  const dependentForm = createFormRecord([createSelectRecord('town', [''], { disabled: true })]);
  expect([buildProbeUrl(dependentForm, {}), buildProbeUrl(dependentForm, { town: 'x' })]).toEqual([
    'https://a.test/do?',
    'https://a.test/do?town=x',
  ]);
});

test('the sampling order starts with the first, last and middle values, and contains every value once', () => {
  expect(orderByBisection([0, 1, 2, 3, 4]).slice(0, 3)).toEqual([0, 4, 2]);
  for (let length = 0; length < 200; length++) {
    const values = Array.from({ length }, (_, index) => index);
    expect(orderByBisection(values).sort((a, b) => a - b)).toEqual(values);
  }
});
