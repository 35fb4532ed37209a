import * as v from 'valibot';
import { normalizeUrl } from '../../url/http-url.ts';

export type Schema<Value> = v.GenericSchema<unknown, Value>;

/**
 * Creates an object schema. `fields` must cover every property of `Value`, including optional ones, so that none is
 * lost on import.
 */
export const createObjectSchema = <Value>(fields: {
  [Name in keyof Required<Value>]: Schema<Value[Name]>;
}): Schema<Value> => v.object(fields as v.ObjectEntries) as Schema<unknown> as Schema<Value>;

/** Creates a schema for a string union. `names` must have a key for every member of the union. */
export const createEnumSchema = <Name extends string>(names: Record<Name, 1>): Schema<Name> =>
  v.picklist(Object.keys(names) as Name[]);

export const createBoundedIntegerSchema = (max: number): Schema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));

export const stringSchema = v.string();
export const nullableStringSchema = v.nullable(stringSchema);
export const booleanSchema = v.boolean();
export const optionalTrueSchema = v.optional(v.literal(true));
export const countSchema = createBoundedIntegerSchema(Number.MAX_SAFE_INTEGER);
export const finiteNumberSchema = v.pipe(v.number(), v.finite());
/** Accepts epoch milliseconds within the range of `Date`. */
export const timestampSchema = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));
export const statusCodeSchema = v.nullable(createBoundedIntegerSchema(999));

export const normalizedUrlSchema = v.pipe(
  stringSchema,
  v.check((url) => normalizeUrl(url) === url),
);
export const nullableUrlSchema = v.nullable(normalizedUrlSchema);
export const urlArraySchema = v.array(normalizedUrlSchema);
export const originSchema = v.pipe(
  stringSchema,
  v.check((url) => normalizeUrl(url) === `${url}/`),
);

/**
 * Creates a schema for a record keyed by form field name. Valibot's `record` drops keys such as `constructor`, which is
 * a valid field name.
 */
export const createFieldRecordSchema = <Value>(valueSchema: Schema<Value>): Schema<Record<string, Value>> =>
  v.custom<Record<string, Value>>(
    (input) => input instanceof Object && Object.values(input).every((item) => v.is(valueSchema, item)),
  );
