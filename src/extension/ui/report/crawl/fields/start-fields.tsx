import { parseTypedUrl } from '../../../../../core/url/http-url.ts';
import type { FieldGroup } from './field-group.ts';
import { limitFieldGroup } from './limit-fields.tsx';
import { SettingsField } from './settings-field.tsx';

export const startFieldGroup: FieldGroup = {
  title: 'Start',
  Fields: ({ initialSettings, errors }) => (
    <>
      <SettingsField name="startUrl" label="Start URL" errors={errors}>
        {(controlProps) => (
          <input {...controlProps} defaultValue={initialSettings.startUrl} inputMode="url" spellcheck={false} />
        )}
      </SettingsField>
      <limitFieldGroup.Fields initialSettings={initialSettings} errors={errors} />
    </>
  ),
  parseFields: (getFieldValue) => ({
    startUrl: parseTypedUrl(getFieldValue('startUrl')) ?? '',
    ...limitFieldGroup.parseFields(getFieldValue),
  }),
};
