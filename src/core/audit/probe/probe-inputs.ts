import type { InputOverrides } from '../../model/probe-steps.ts';
import { getDefaultFieldValues } from '../../parsers/forms/default-values.ts';
import { type FormField, type FormRecord, getOptionValues, isTextBox } from '../../parsers/forms/form-record.ts';
import { buildSubmissionUrl } from '../../parsers/forms/submission-url.ts';
import { generateTypedValues } from './typed-values.ts';

/** The form fields that share one name, as a single input that the probe can vary. */
export interface ProbeInput {
  name: string;
  label: string;
  kind: 'menu' | 'typed' | 'text';
  /** The candidate values, excluding the default. Empty for a text box. */
  values: (string | null)[];
  /** True if the default value does not filter the results, so any other value can only narrow them. */
  isFilter: boolean;
  /** True if a browser would not submit the form with this input at its default value. */
  isValueRequired: boolean;
}

const WILDCARD_VALUE = /^(?:|all|any|\*|0|-1)$/i;

function createProbeInput(fields: FormField[], charset: string, now: number): ProbeInput | null {
  const field = fields[0]!;
  const defaults = fields.flatMap((groupField) => getDefaultFieldValues(groupField, charset));
  const isFilter = defaults.every((value) => WILDCARD_VALUE.test(value));
  const isValueRequired = fields.some(({ required }) => required) && !defaults.some(Boolean);
  const input = {
    name: field.name,
    label: (fields.length === 1 && field.label) || field.name,
    isFilter,
    isValueRequired,
  };
  if (isTextBox(field)) return { ...input, kind: 'text', values: [] };
  const generatedValues = generateTypedValues(field, now);
  const candidateValues = generatedValues ?? fields.flatMap(getOptionValues);
  const values: (string | null)[] = [...new Set(candidateValues)].filter(
    (value) => defaults.length !== 1 || value !== defaults[0],
  );
  if (field.type === 'checkbox' && defaults.length > 0 && !field.required) values.push(null);
  // A dependent `<select>` is initially empty or disabled. Its options come from the result page of another input.
  if (field.type === 'select')
    return {
      ...input,
      kind: 'menu',
      values: field.disabled ? [] : values,
      isValueRequired: isValueRequired && !field.disabled,
    };
  return values.length > 0 ? { ...input, kind: generatedValues ? 'typed' : 'menu', values } : null;
}

/** Returns the inputs of a form that the probe can vary. Date values are generated relative to the timestamp `now`. */
export function getProbeInputs({ fields, charset }: FormRecord, now: number): ProbeInput[] {
  const editableFields = fields.filter(
    ({ name, type, disabled, readonly }) => name && type !== 'hidden' && (!disabled || type === 'select') && !readonly,
  );
  return [...Map.groupBy(editableFields, ({ name }) => name).values()].flatMap(
    (group) => createProbeInput(group, charset, now) ?? [],
  );
}

/** Returns the URL that a browser would request when submitting `form` with `overrides` applied. */
export function buildProbeUrl(form: FormRecord, overrides: InputOverrides): string | null {
  const fields = form.fields.map((field) =>
    field.type === 'select' && Object.hasOwn(overrides, field.name) ? { ...field, disabled: undefined } : field,
  );
  return buildSubmissionUrl(
    { ...form, fields },
    new Map(Object.entries(overrides).map(([name, value]) => [name, value === null ? [] : [value]])),
  );
}

/**
 * Returns `values` reordered by bisection (first, last, middle, and so on), so that any prefix is an evenly spaced
 * sample.
 */
export function orderByBisection<Value>(values: readonly Value[]): Value[] {
  const indexes = new Set([0, values.length - 1]);
  for (let partCount = 2; indexes.size < values.length; partCount *= 2) {
    for (let partIndex = 1; partIndex < partCount; partIndex += 2)
      indexes.add(Math.floor((partIndex * values.length) / partCount));
  }
  return values.length === 0 ? [] : Array.from(indexes, (index) => values[index]!);
}
