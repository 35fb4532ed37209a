import { formatIsoWeek } from '../../parsers/forms/default-values.ts';
import type { FormField } from '../../parsers/forms/form-record.ts';

const MAX_VALUE_COUNT = 100;
const DAY_MS = 86_400_000;
const ROUND_NUMBERS = [1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

const createRange = (length: number): number[] => Array.from({ length }, (_, index) => index);

const parseNumberOrDefault = (text: string | undefined, fallback: number): number =>
  text && Number.isFinite(Number(text)) ? Number(text) : fallback;

/** Returns the values from `min` to `max` in increments of `step`, or at most `MAX_VALUE_COUNT` evenly spaced ones. */
function generateSteps(min: number, max: number, step: number): number[] {
  const lastStepIndex = Math.floor((max - min) / step + 1e-9);
  if (lastStepIndex < 0 || !Number.isFinite(lastStepIndex)) return [];
  const stride = Math.ceil((lastStepIndex + 1) / MAX_VALUE_COUNT);
  return createRange(Math.min(MAX_VALUE_COUNT, Math.floor(lastStepIndex / stride) + 1)).map((index) =>
    Number((min + index * stride * step).toPrecision(15)),
  );
}

function generateNumbers(field: FormField, now: number): number[] {
  const isSlider = field.type === 'range';
  const [min, max] = [
    parseNumberOrDefault(field.min, isSlider ? 0 : -Infinity),
    parseNumberOrDefault(field.max, isSlider ? 100 : Infinity),
  ];
  const step = Math.max(0, parseNumberOrDefault(field.step, 1)) || 1;
  if (Number.isFinite(max - min)) return generateSteps(min, max, step);
  const year = new Date(now).getUTCFullYear();
  const isYear = /year|jahr|ann[ée]e|a[nñ]o\b|год|năm/i.test(`${field.name} ${field.label}`);
  const base = Number.isFinite(min) ? min : 0;
  const candidates = isYear
    ? createRange(40).map((yearsAgo) => year - yearsAgo)
    : ROUND_NUMBERS.map((roundNumber) => base + roundNumber);
  const alignedValues = candidates.map((value) =>
    Number((base + Math.round((value - base) / step) * step).toPrecision(15)),
  );
  return alignedValues.filter((value) => value >= min && value <= max);
}

/** Parses a date, month or week value as days since the Unix epoch. Returns NaN for any other `text`. */
function parseEpochDay(text = ''): number {
  const [, year, week] = /^(\d{4})-W(\d\d)$/.exec(text) ?? [];
  // 4 January is always in ISO week 1.
  if (year) return parseEpochDay(`${year}-01-04`) + 7 * (Number(week) - 1);
  return /^\d{4}-\d\d/.test(text) ? Math.floor(Date.parse(`${text}-01`.slice(0, 10)) / DAY_MS) : NaN;
}

/**
 * Returns dates between the bounds of `field`. The default range is from three years before `now` to one year after.
 */
function generateDates(field: FormField, now: number): Date[] {
  const today = Math.floor(now / DAY_MS);
  const [minDay, maxDay] = [parseEpochDay(field.min), parseEpochDay(field.max)];
  const max = Number.isNaN(maxDay) ? Math.max(today, minDay || 0) + 365 : maxDay;
  const step = field.type === 'date' ? Math.max(1, Math.round(parseNumberOrDefault(field.step, 1))) : 1;
  return generateSteps(Number.isNaN(minDay) ? Math.min(today, max) - 3 * 365 : minDay, max, step)
    .map((day) => new Date(day * DAY_MS))
    .filter((day) => day.getUTCFullYear() >= 1 && day.getUTCFullYear() <= 9999);
}

/** Returns true if `value` is between the field's `min` and `max`. The range of a time field may span midnight. */
function isWithinBounds({ type, min, max }: FormField, value: string): boolean {
  const [isAtLeastMin, isAtMostMax] = [!min || value >= min, !max || value <= max];
  return type === 'time' && min && max && min > max ? isAtLeastMin || isAtMostMax : isAtLeastMin && isAtMostMax;
}

/**
 * Returns values of the type of `field` within its bounds, or null for a type without generated values, such as text.
 */
export function generateTypedValues(field: FormField, now: number): string[] | null {
  const formatDates = (format: (day: Date) => string): string[] => [...new Set(generateDates(field, now).map(format))];
  switch (field.type) {
    case 'number':
    case 'range':
      return [...new Set(generateNumbers(field, now).filter(Number.isFinite).map(String))];
    case 'date':
      return formatDates((day) => day.toISOString().slice(0, 10));
    case 'datetime-local':
      return formatDates((day) => day.toISOString().slice(0, 16)).filter((value) => isWithinBounds(field, value));
    case 'month':
      return formatDates((day) => day.toISOString().slice(0, 7));
    case 'week':
      return formatDates(formatIsoWeek);
    case 'time':
      return createRange(24)
        .map((hour) => `${String(hour).padStart(2, '0')}:00`)
        .filter((value) => isWithinBounds(field, value));
    default:
      return null;
  }
}
