import type { PageRecord } from '../model/page-record.ts';
import type { FormRecord } from '../parsers/forms/form-record.ts';
import { buildProbeUrl, getProbeInputs, orderByBisection, type ProbeInput } from './probe/probe-inputs.ts';
import { extractKeywords } from './probe/word-segmentation.ts';

const SAMPLE_SIZE = 5;

export interface FormUrlPreview {
  /** The number of URLs that the form can generate; Infinity if it has a text box. */
  urlCount: number;
  /** True if a dependent menu or a typed field can generate more URLs than `urlCount`. */
  isLowerBound: boolean;
  sampleUrls: string[];
}

/**
 * Returns the number of possible states of an input. Checkboxes and multi-select menus accept any subset of their
 * values.
 */
function countInputStates({ fields }: FormRecord, { name, kind, values, isValueRequired }: ProbeInput): number {
  if (kind === 'text') return Infinity;
  const inputFields = fields.filter((field) => field.name === name && !field.disabled);
  const multiSelectValues = inputFields.flatMap(({ type, value, multiple, options = [] }) =>
    type === 'checkbox' ? [value] : multiple ? options.map((option) => option.value) : [],
  );
  return Math.max(
    1,
    (multiSelectValues.length > 0 ? 2 ** new Set(multiSelectValues).size : values.length + 1) - Number(isValueRequired),
  );
}

/**
 * Returns the count and a sample of the URLs that `form` can generate, using only the record of the page that contains
 * it.
 */
export function previewForm(form: FormRecord, { html, fetchedAt }: PageRecord): FormUrlPreview {
  const inputs = getProbeInputs(form, fetchedAt);
  const keywords = extractKeywords(`${html?.h1 ?? ''} ${html?.title ?? ''}`);
  const candidates = inputs
    .map(({ name, kind, values }) => ({
      name,
      values: kind === 'text' ? [...keywords, 'example'] : orderByBisection(values),
    }))
    .filter(({ values }) => values.length > 0);
  const sampleUrls = Array.from({ length: SAMPLE_SIZE }, (_, sampleIndex) =>
    buildProbeUrl(
      form,
      Object.fromEntries(candidates.map(({ name, values }) => [name, values[sampleIndex % values.length] ?? null])),
    ),
  );
  return {
    urlCount: inputs.reduce((product, input) => product * countInputStates(form, input), 1),
    isLowerBound: inputs.some(({ kind, values }) => kind === 'typed' || (kind === 'menu' && values.length === 0)),
    sampleUrls: [...new Set(sampleUrls)].filter((url) => url !== null),
  };
}
