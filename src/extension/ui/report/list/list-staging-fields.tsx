import type { JSX } from 'preact';
import * as v from 'valibot';
import { createStagingList, inferStagingOrigin } from '../../../../core/formats/url-list/staging-list.ts';
import { settingsSchema } from '../../../../core/model/schemas/settings-schema.ts';
import type { Credentials, ListRow, Settings } from '../../../../core/model/settings.ts';
import { getOrigin, parseTypedUrl } from '../../../../core/url/http-url.ts';
import { getErrorMessage } from '../../../messages/commands.ts';
import { parseCredentialFields } from '../../components/credential-input.tsx';
import { createFieldValueGetter, type SettingsFieldErrors, toFieldErrors } from '../crawl/fields/field-group.ts';
import { SettingsField } from '../crawl/fields/settings-field.tsx';
import { stagingFieldGroup, StagingFields } from '../crawl/fields/staging-fields.tsx';
import { userAgentFieldGroup } from '../crawl/fields/user-agent-fields.tsx';

/** Renders the staging options of a list whose rows are on `origins`. */
export function ListStagingFields({
  origins,
  errors,
}: {
  origins: string[];
  errors: SettingsFieldErrors;
}): JSX.Element {
  return (
    <>
      <StagingFields initialSettings={{}} errors={errors} draftText={null} />
      <SettingsField
        name="startUrl"
        label="Staging origin"
        hint="The one origin that the options above apply to. Needed if the list has several, or only production URLs."
        errors={errors}
      >
        {(controlProps) => (
          <input {...controlProps} name="origin" list="list-origins" inputMode="url" spellcheck={false} />
        )}
      </SettingsField>
      <datalist id="list-origins">
        {origins.map((origin) => (
          <option key={origin} value={origin} />
        ))}
      </datalist>
    </>
  );
}

export interface ListRequest {
  settings: Settings;
  rows: ListRow[];
  credentials: Credentials | undefined;
}

/** Applies the user agent and staging options in `formData` to `baseSettings` and to the non-empty `listRows`. */
export function parseListOptions(
  formData: FormData,
  baseSettings: Settings,
  listRows: ListRow[],
): ListRequest | { errors: SettingsFieldErrors } {
  const getFieldValue = createFieldValueGetter(formData);
  const parsedCredentials = parseCredentialFields(formData);
  if ('error' in parsedCredentials) return { errors: { hasCustomHeaders: parsedCredentials.error } };
  const options = {
    ...stagingFieldGroup.parseFields(getFieldValue, formData),
    ...userAgentFieldGroup.parseFields(getFieldValue),
  };
  const parseOriginField = (name: string): string | null => {
    const url = parseTypedUrl(getFieldValue(name));
    return url && getOrigin(url);
  };
  const productionOrigin = parseOriginField('productionOrigin');
  let stagingList = { rows: listRows, startUrl: listRows[0]!.url };
  if (parsedCredentials.credentials || productionOrigin || options.robotsDraft !== null || options.ignoreNoindex) {
    const stagingOrigin = getFieldValue('origin')
      ? parseOriginField('origin')
      : inferStagingOrigin(listRows, productionOrigin);
    if (!stagingOrigin)
      return { errors: { startUrl: 'Enter the staging origin, such as https://staging.example.com.' } };
    try {
      stagingList = createStagingList(listRows, stagingOrigin, productionOrigin);
    } catch (error) {
      return { errors: { startUrl: getErrorMessage(error) } };
    }
  }
  const result = v.safeParse(settingsSchema, { ...baseSettings, ...options, startUrl: stagingList.startUrl });
  if (!result.success) return { errors: toFieldErrors(result.issues) };
  const errors = userAgentFieldGroup.validateSettings(result.output);
  return errors ? { errors } : { settings: result.output, rows: stagingList.rows, ...parsedCredentials };
}
