import type { Settings } from '../../../../../core/model/settings.ts';
import { type FieldGroup, parseIntegerField } from './field-group.ts';
import { SelectOptions, SettingsField } from './settings-field.tsx';

const SCOPE_LABELS: Record<Settings['scope'], string> = {
  host: 'This host',
  folder: 'This directory',
  domain: 'The domain, with its subdomains',
};

export const scopeFieldGroup: FieldGroup = {
  title: 'Scope',
  Fields: ({ initialSettings, errors }) => (
    <>
      <SettingsField name="scope" label="Stay within" errors={errors}>
        {(controlProps) => (
          <select {...controlProps}>
            <SelectOptions labels={SCOPE_LABELS} selectedValue={initialSettings.scope} />
          </select>
        )}
      </SettingsField>
      <SettingsField
        name="excludePatterns"
        label="Exclude"
        hint="One path a line, as in robots.txt: /archive/ or /*.pdf$"
        errors={errors}
      >
        {(controlProps) => (
          <textarea
            {...controlProps}
            defaultValue={initialSettings.excludePatterns.join('\n')}
            rows={2}
            spellcheck={false}
          />
        )}
      </SettingsField>
      <SettingsField
        name="maxDepth"
        label="Depth limit"
        hint="Maximum crawl depth, in clicks from the start URL. Empty for no limit."
        errors={errors}
      >
        {(controlProps) => (
          <input {...controlProps} defaultValue={initialSettings.maxDepth ?? ''} inputMode="numeric" />
        )}
      </SettingsField>
    </>
  ),
  parseFields: (getFieldValue) => ({
    scope: getFieldValue('scope'),
    excludePatterns: getFieldValue('excludePatterns')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
    maxDepth: getFieldValue('maxDepth') ? parseIntegerField(getFieldValue('maxDepth')) : null,
  }),
};
