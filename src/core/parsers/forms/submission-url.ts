import { encodeLegacyCharacter, percentEncodeUnmappable } from '../../text/legacy-encoders.ts';
import { removeQuery } from '../../url/http-url.ts';
import { percentEncodeByte } from '../../url/percent-encoding.ts';
import { getDefaultFieldValues } from './default-values.ts';
import type { FormField, FormMethod, FormRecord } from './form-record.ts';

export const isButton = ({ type }: FormField): boolean => /^(?:submit|image|reset|button)$/.test(type);

/**
 * Returns the form's default button, which is its first submit button. A disabled button counts, on the assumption that
 * input enables it.
 */
export const findDefaultButton = (form: FormRecord): FormField | undefined =>
  form.fields.find(({ type }) => type === 'submit' || type === 'image');

/** Returns the action and method of `form` after applying the overrides of its default button. */
export function getFormTarget(form: FormRecord): { action: string | null; method: FormMethod } {
  const button = findDefaultButton(form);
  return {
    action: button?.formAction === undefined ? form.action : button.formAction,
    method: button?.formMethod ?? form.method,
  };
}

/**
 * Returns the URL that a browser requests when the default button is clicked (HTML, "constructing the entry list").
 * `overrides` replaces field values by field name. Returns null if the form makes no GET request to an http(s) URL.
 */
export function buildSubmissionUrl(form: FormRecord, overrides?: ReadonlyMap<string, string[]>): string | null {
  const { action, method } = getFormTarget(form);
  if (action === null || method !== 'get') return null;
  const pairs: string[] = [];
  for (const entry of iterateFormEntries(form, overrides)) {
    const encoded = entry.map((text) => encodeFormText(text, form.charset));
    if (encoded.includes(null)) return null;
    pairs.push(encoded.join('='));
  }
  return `${removeQuery(action)}?${pairs.join('&')}`;
}

function* iterateFormEntries(form: FormRecord, overrides?: ReadonlyMap<string, string[]>): Generator<[string, string]> {
  const button = findDefaultButton(form);
  // Checking a radio button unchecks the others with the same name, so only the last checked one is submitted.
  const checkedRadios = new Map(
    form.fields.filter((field) => field.type === 'radio' && field.checked).map((field) => [field.name, field]),
  );
  const editableNames = new Set(
    form.fields.filter((field) => field.type !== 'hidden' && !field.disabled).map((field) => field.name),
  );
  const overriddenNames = new Set<string>();
  for (const field of form.fields) {
    const { name, type } = field;
    if (field.disabled || (isButton(field) && field !== button)) continue;
    if (type === 'image') {
      for (const axis of ['x', 'y']) yield [name ? `${name}.${axis}` : axis, '0'];
      continue;
    }
    if (!name) continue;
    // A hidden field with the same name as a checkbox is submitted regardless of `overrides`.
    const isFixed = field === button || (type === 'hidden' && editableNames.has(name));
    let values = isFixed ? undefined : overrides?.get(name);
    if (values) {
      if (overriddenNames.has(name)) continue;
      overriddenNames.add(name);
    } else {
      values = type === 'radio' && checkedRadios.get(name) !== field ? [] : getDefaultFieldValues(field, form.charset);
    }
    for (const value of values) yield [name, value];
    if (field.dirname) yield [field.dirname.name, resolveTextDirection(field.dirname.dir, values[0])];
  }
}

/** Returns the text direction for `dir`. For `auto`, the first letter of `value` determines the direction. */
const resolveTextDirection = (dir: string, value = ''): string =>
  dir.toLowerCase() !== 'auto'
    ? dir
    : /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u.test(value)
      ? 'rtl'
      : 'ltr';

/** Serializes `byte` as application/x-www-form-urlencoded. */
function encodeFormByte(byte: number): string {
  const character = String.fromCharCode(byte);
  return byte === 0x20 ? '+' : /[\w*.-]/.test(character) ? character : percentEncodeByte(byte);
}

/**
 * Encodes a field name or value for a query string in `charset`. Returns null if a character needs more than two bytes
 * (rare GB18030 characters, ISO-2022-JP), which is not supported in forms.
 */
export function encodeFormText(text: string, charset: string): string | null {
  const normalizedText = text.toWellFormed().replace(/\r\n?|\n/g, '\r\n');
  const encoding = charset.toLowerCase();
  if (/^(?:utf-|replacement)/.test(encoding)) return new URLSearchParams({ '': normalizedText }).toString().slice(1);
  if (encoding === 'iso-2022-jp' && /\P{ASCII}/u.test(normalizedText)) return null;
  let encoded = '';
  for (const character of normalizedText) {
    const bytes = encodeLegacyCharacter(character, encoding);
    if (bytes && bytes.length > 2) return null;
    encoded += bytes?.map(encodeFormByte).join('') ?? percentEncodeUnmappable(character);
  }
  return encoded;
}
