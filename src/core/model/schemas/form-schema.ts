import * as v from 'valibot';
import type { FieldOption, FormField, FormMethod, FormRecord } from '../../parsers/forms/form-record.ts';
import type { ProbeEnd, ProbeIncompleteReason, ProbeStart, ProbeSubmission } from '../probe-steps.ts';
import {
  booleanSchema,
  countSchema,
  createEnumSchema,
  createFieldRecordSchema,
  createObjectSchema,
  normalizedUrlSchema,
  nullableStringSchema,
  nullableUrlSchema,
  optionalTrueSchema,
  stringSchema,
  timestampSchema,
  urlArraySchema,
} from './primitive-schemas.ts';

const methodSchema = createEnumSchema<FormMethod>({ get: 1, post: 1, dialog: 1 });
const attributeSchema = v.optional(stringSchema);
const stringArraySchema = v.array(stringSchema);

const fieldSchema = createObjectSchema<FormField>({
  type: stringSchema,
  name: stringSchema,
  value: stringSchema,
  label: stringSchema,
  id: attributeSchema,
  placeholder: attributeSchema,
  autocomplete: attributeSchema,
  checked: optionalTrueSchema,
  disabled: optionalTrueSchema,
  required: optionalTrueSchema,
  readonly: optionalTrueSchema,
  multiple: optionalTrueSchema,
  startsEmpty: optionalTrueSchema,
  dirname: v.optional(v.object({ name: stringSchema, dir: stringSchema })),
  min: attributeSchema,
  max: attributeSchema,
  step: attributeSchema,
  options: v.optional(
    v.array(
      createObjectSchema<FieldOption>({
        value: stringSchema,
        label: stringSchema,
        selected: booleanSchema,
      }),
    ),
  ),
  formAction: v.optional(nullableUrlSchema),
  formMethod: v.optional(methodSchema),
});

export const formSchema = createObjectSchema<FormRecord>({
  action: nullableUrlSchema,
  method: methodSchema,
  charset: stringSchema,
  nofollow: booleanSchema,
  fields: v.array(fieldSchema),
  offset: countSchema,
});

const probeContentFields = { key: stringSchema, links: urlArraySchema, texts: stringArraySchema };

export const probeStepSchema = v.union([
  createObjectSchema<ProbeStart>({
    kind: v.literal('opening'),
    ...probeContentFields,
    pageUrl: normalizedUrlSchema,
    form: v.nullable(formSchema),
    seedKeywords: stringArraySchema,
    startedAt: timestampSchema,
  }),
  createObjectSchema<ProbeSubmission>({
    kind: v.literal('submission'),
    ...probeContentFields,
    url: normalizedUrlSchema,
    overrides: createFieldRecordSchema(nullableStringSchema),
    isSuccessful: booleanSchema,
    isIndexable: booleanSchema,
    newLinks: urlArraySchema,
    dependentOptions: createFieldRecordSchema(stringArraySchema),
    storedUrls: urlArraySchema,
  }),
  createObjectSchema<ProbeEnd>({
    kind: v.literal('ending'),
    key: stringSchema,
    incompleteReason: v.nullable(
      createEnumSchema<ProbeIncompleteReason>({ submissions: 1, 'form-errors': 1, 'too-deep': 1 }),
    ),
  }),
]);
