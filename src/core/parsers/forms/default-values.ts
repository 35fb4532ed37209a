import type { FormField } from './form-record.ts';

const TIME_PATTERN = '(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,3})?)?';
const DAY_MS = 86_400_000;

/**
 * Returns the values that `field` submits by default: its markup value after HTML's "value sanitization algorithm" for
 * its type.
 */
export function getDefaultFieldValues(field: FormField, charset: string): string[] {
  const { value, options = [] } = field;
  switch (field.type) {
    case 'select': {
      const selectedOptions = options.filter((option) => option.selected);
      const submittedOptions = field.multiple
        ? selectedOptions
        : selectedOptions.length > 0 || field.startsEmpty
          ? selectedOptions.slice(-1)
          : options.slice(0, 1);
      return submittedOptions.map((option) => option.value);
    }
    case 'checkbox':
    case 'radio':
      return field.checked ? [value] : [];
    case 'hidden':
      return [field.name.toLowerCase() === '_charset_' ? charset : value];
    case 'submit':
    case 'textarea':
      return [value];
    case 'file':
      return [''];
    case 'number':
      return [toNumber(value) === undefined ? '' : value];
    case 'range':
      return [String(getRangeValue(field))];
    case 'color':
      return [
        /^#(?:[\da-f]{3}){1,2}$/i.test(value)
          ? value.toLowerCase().replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3')
          : '#000000',
      ];
    case 'date':
      return [isDate(value) ? value : ''];
    case 'month':
      return [isDate(`${value}-01`) ? value : ''];
    case 'week':
      return [isWeek(value) ? value : ''];
    case 'time':
      return [new RegExp(`^${TIME_PATTERN}$`).test(value) ? value : ''];
    case 'datetime-local': {
      const [, date = '', time = ''] = new RegExp(`^(.*)[T ](${TIME_PATTERN})$`).exec(value) ?? [];
      // Normalize the time to its shortest form by removing trailing zeros and zero seconds.
      return [
        isDate(date) ? `${date}T${time.replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '').replace(/(?<=:\d\d):00$/, '')}` : '',
      ];
    }
    case 'url':
    case 'email':
      return [value.replace(/[\r\n]/g, '').trim()];
    default:
      return [value.replace(/[\r\n]/g, '')];
  }
}

const isDate = (text: string): boolean =>
  /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) && (new Date(text).toJSON() ?? '').startsWith(text);

/** Formats the ISO 8601 week of `date` as `YYYY-Www`. A week belongs to the year that contains its Thursday. */
export function formatIsoWeek(date: Date): string {
  const thursday = new Date(date.getTime() + (3 - ((date.getUTCDay() + 6) % 7)) * DAY_MS);
  const year = thursday.toISOString().slice(0, 4);
  const week = Math.floor((thursday.getTime() - Date.parse(year)) / (7 * DAY_MS)) + 1;
  return `${year}-W${String(week).padStart(2, '0')}`;
}

/** Returns true if `text` is a valid ISO 8601 week. The last week of a year always contains 28 December. */
const isWeek = (text: string): boolean =>
  /^(?!0000)\d{4}-W(?!00)\d\d$/.test(text) && text <= formatIsoWeek(new Date(`${text.slice(0, 4)}-12-28`));

const toNumber = (text = ''): number | undefined =>
  /^-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;

/**
 * Returns the value of a range input: its `value` or else the midpoint, clamped to `min` and `max` and rounded to
 * `step`.
 */
function getRangeValue(field: FormField): number {
  const min = toNumber(field.min) ?? 0;
  const max = Math.max(min, toNumber(field.max) ?? 100);
  const value = Math.min(max, Math.max(min, toNumber(field.value) ?? (min + max) / 2));
  if (field.step?.toLowerCase() === 'any') return value;
  const step = Math.max(0, toNumber(field.step) ?? 0) || 1;
  const stepBase = toNumber(field.min) ?? toNumber(field.value) ?? 0;
  const roundToPrecision = (number: number): number => Number(number.toPrecision(15));
  const nearestStepValue = roundToPrecision(stepBase + Math.round(roundToPrecision((value - stepBase) / step)) * step);
  return roundToPrecision(
    nearestStepValue > max
      ? nearestStepValue - step
      : nearestStepValue < min
        ? nearestStepValue + step
        : nearestStepValue,
  );
}
