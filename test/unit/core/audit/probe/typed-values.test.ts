import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateTypedValues } from '../../../../../src/core/audit/probe/typed-values.ts';
import { getDefaultFieldValues } from '../../../../../src/core/parsers/forms/default-values.ts';
import { createFieldRecord } from '../../parsers/forms/form-builders.ts';

const NOW = Date.UTC(2027, 0, 5);
const generateFieldValues = (type, attributes = {}) =>
  generateTypedValues(createFieldRecord(type, 'n', attributes), NOW);

test.each([
  ['number', { min: '1', max: '7', step: '3' }, ['1', '4', '7']],
  ['number', { min: '0', max: '0.3', step: '0.1' }, ['0', '0.1', '0.2', '0.3']],
  ['number', { min: '5', max: '1' }, []],
  ['number', { min: '1700000000001', max: '1700000000002' }, ['1700000000001', '1700000000002']],
  ['range', { step: '50' }, ['0', '50', '100']],
  ['date', { min: '2024-02-28', max: '2024-03-01' }, ['2024-02-28', '2024-02-29', '2024-03-01']],
  ['date', { min: '2024-01-01', max: '2024-01-16', step: '7' }, ['2024-01-01', '2024-01-08', '2024-01-15']],
  ['month', { min: '2024-11', max: '2025-01' }, ['2024-11', '2024-12', '2025-01']],
  ['week', { min: '2020-W52', max: '2021-W01' }, ['2020-W52', '2020-W53', '2021-W01']],
  ['time', { min: '09:30', max: '12:00' }, ['10:00', '11:00', '12:00']],
  ['time', { min: '23:00', max: '01:00' }, ['00:00', '01:00', '23:00']],
  ['datetime-local', { min: '2024-01-01T09:00', max: '2024-01-02T09:00' }, ['2024-01-02T00:00']],
  ['text', {}, null],
])('generates the values of a %s field with %o', (type, attributes, values) =>
  expect(generateFieldValues(type, attributes)).toEqual(values),
);

test('an unbounded year field counts down from the current year', () => {
  expect(generateFieldValues('number', { label: 'Year' }).slice(0, 2)).toEqual(['2027', '2026']);
});

test('any attributes produce at most 100 distinct values that browser sanitization preserves', async () => {
  const boundArbitrary = fc.option(
    fc.oneof(
      fc.string(),
      fc.double().map(String),
      fc.constantFrom('2024-03-01', '9999-12-31', '0001-01', '2020-W53', '10:15'),
    ),
    { nil: undefined },
  );
  const type = fc.constantFrom('number', 'date', 'month', 'week', 'time', 'datetime-local');
  await fc.assert(
    fc.asyncProperty(
      type,
      fc.record({ min: boundArbitrary, max: boundArbitrary, step: boundArbitrary }),
      async (inputType, attributes) => {
        const values = generateFieldValues(inputType, attributes);
        expect(values.length).toBeLessThanOrEqual(100);
        expect(
          [...new Set(values)].flatMap((value) =>
            getDefaultFieldValues(createFieldRecord(inputType, 'n', { value }), 'UTF-8'),
          ),
        ).toEqual(values);
      },
    ),
    { seed: 5, numRuns: 500 },
  );
});
