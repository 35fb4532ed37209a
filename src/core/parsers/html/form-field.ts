import type { FormField, FormMethod } from '../forms/form-record.ts';
import { HTML_LIMITS } from './html-limits.ts';
import type { StartTag } from './start-tag.ts';

const INPUT_TYPES = new Set(
  `hidden text search tel url email password date month week time datetime-local number range color checkbox radio file
  submit image reset button`.split(/\s+/),
);
const DIRNAME_TYPE_PATTERN = /^(?:hidden|text|search|tel|url|email|password|textarea)$/;
const TEXT_ATTRIBUTES = ['id', 'placeholder', 'autocomplete', 'min', 'max', 'step'] as const;
const FLAG_ATTRIBUTES = ['checked', 'disabled', 'required', 'readonly', 'multiple'] as const;

export function parseFormMethod(attributeValue: string | undefined): FormMethod {
  const method = attributeValue?.toLowerCase();
  return method === 'post' || method === 'dialog' ? method : 'get';
}

function getFieldType(tag: StartTag): string {
  const type = tag.get('type')?.toLowerCase() ?? '';
  if (tag.name === 'input') return INPUT_TYPES.has(type) ? type : 'text';
  if (tag.name !== 'button') return tag.name;
  if (type === 'submit' || type === 'reset' || type === 'button') return type;
  return tag.has('command') || tag.has('commandfor') ? 'button' : 'submit';
}

/** Creates a field from the attributes of `tag`. `label` is still empty, and `formAction` is unresolved. */
export function parseFormField(tag: StartTag, dir: string): FormField {
  const getTruncatedAttribute = (name: string): string | undefined =>
    tag.get(name)?.slice(0, HTML_LIMITS.maxTextLength);
  const type = getFieldType(tag);
  const attributeValue = type === 'select' || type === 'textarea' ? undefined : getTruncatedAttribute('value');
  const value = attributeValue ?? (type === 'radio' || type === 'checkbox' ? 'on' : '');
  const field: FormField = { type, name: getTruncatedAttribute('name') ?? '', value, label: '' };
  for (const name of TEXT_ATTRIBUTES) if (tag.has(name)) field[name] = getTruncatedAttribute(name);
  for (const name of FLAG_ATTRIBUTES) if (tag.has(name)) field[name] = true;
  if (type === 'select') field.options = [];
  if (type === 'select' && Number.parseInt(tag.get('size') ?? '') > 1) field.startsEmpty = true;
  // A browser submits the default caption of the button. The English caption is assumed.
  if (tag.name === 'input' && type === 'submit' && field.name && attributeValue === undefined) field.value = 'Submit';
  const dirname = DIRNAME_TYPE_PATTERN.test(type) && getTruncatedAttribute('dirname');
  if (dirname) field.dirname = { name: dirname, dir };
  if (type === 'submit' || type === 'image') {
    if (tag.has('formaction')) field.formAction = tag.get('formaction');
    if (tag.has('formmethod')) field.formMethod = parseFormMethod(tag.get('formmethod'));
  }
  return field;
}

/** Returns the displayed text of an `<input>` button, or an empty string for any other control. */
export function getButtonCaption(tag: StartTag, { type, value }: FormField): string {
  if (tag.name !== 'input') return '';
  if (type === 'image') return tag.get('alt') ?? '';
  return type === 'submit' || type === 'reset' || type === 'button' ? value : '';
}
