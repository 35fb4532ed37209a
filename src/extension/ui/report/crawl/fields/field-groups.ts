import * as v from 'valibot';
import { settingsSchema } from '../../../../../core/model/schemas/settings-schema.ts';
import { createSettings, type Credentials, type Settings } from '../../../../../core/model/settings.ts';
import { parseCredentialFields } from '../../../components/credential-input.tsx';
import type { ReportState } from '../../report-state.ts';
import { createFieldValueGetter, type FieldGroup, type SettingsFieldErrors, toFieldErrors } from './field-group.ts';
import { orderFieldGroup } from './limit-fields.tsx';
import { politenessFieldGroup } from './politeness-fields.tsx';
import { probeFieldGroup } from './probe-fields.tsx';
import { rateLimitFieldGroup } from './rate-limit-fields.tsx';
import { renderFieldGroup } from './render-fields.tsx';
import { scopeFieldGroup } from './scope-fields.tsx';
import { searchConsoleFieldGroup } from './search-console-fields.tsx';
import { siteCheckFieldGroup } from './site-check-fields.tsx';
import { stagingFieldGroup } from './staging-fields.tsx';
import { startFieldGroup } from './start-fields.tsx';
import { userAgentFieldGroup } from './user-agent-fields.tsx';

/** The field groups that the New crawl form always shows, in display order. */
export const BASIC_FIELD_GROUPS: readonly FieldGroup[] = [startFieldGroup, renderFieldGroup];

/** The field groups under Advanced, in display order. */
export const ADVANCED_FIELD_GROUPS: readonly FieldGroup[] = [
  rateLimitFieldGroup,
  scopeFieldGroup,
  orderFieldGroup,
  probeFieldGroup,
  siteCheckFieldGroup,
  searchConsoleFieldGroup,
  politenessFieldGroup,
  userAgentFieldGroup,
  stagingFieldGroup,
];

const FIELD_GROUPS = [...BASIC_FIELD_GROUPS, ...ADVANCED_FIELD_GROUPS];

/** Returns the titles of the advanced groups in which a value of `formData` differs from the built-in default. */
export function getChangedGroupTitles(formData: FormData): string[] {
  const defaults = createSettings('crawl', '');
  const isChanged = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value ?? null) !== JSON.stringify(defaults[name as keyof Settings] ?? null);
  return ADVANCED_FIELD_GROUPS.filter(
    ({ parseFields, hasOtherInput }) =>
      hasOtherInput?.(formData) ||
      Object.entries(parseFields(createFieldValueGetter(formData), formData)).some(isChanged),
  ).map(({ title }) => title);
}

/** Returns `baseSettings` merged with the values in `formData` and its credentials, or the validation errors. */
export function parseSettingsForm(
  formData: FormData,
  baseSettings: Settings,
  report: ReportState,
): { settings: Settings; credentials: Credentials | undefined } | { errors: SettingsFieldErrors } {
  const parsedCredentials = parseCredentialFields(formData);
  if ('error' in parsedCredentials) return { errors: { hasCustomHeaders: parsedCredentials.error } };
  const getFieldValue = createFieldValueGetter(formData);
  const parseResult = v.safeParse(
    settingsSchema,
    Object.assign({}, baseSettings, ...FIELD_GROUPS.map(({ parseFields }) => parseFields(getFieldValue, formData))),
  );
  if (parseResult.success) {
    const errors = FIELD_GROUPS.map(({ validateSettings }) => validateSettings?.(parseResult.output, report)).find(
      Boolean,
    );
    return errors ? { errors } : { settings: parseResult.output, ...parsedCredentials };
  }
  return { errors: toFieldErrors(parseResult.issues) };
}
