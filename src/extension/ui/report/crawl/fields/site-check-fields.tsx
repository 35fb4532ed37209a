import type { FieldGroup } from './field-group.ts';
import { SettingsField } from './settings-field.tsx';

export const siteCheckFieldGroup: FieldGroup = {
  title: 'Site checks',
  Fields: ({ initialSettings, errors }) => (
    <SettingsField
      name="siteChecks"
      label="Run site checks"
      hint="After the crawl, requests a missing page, the http, www and trailing-slash variants, and up to 20 canonical and hreflang targets on other sites."
      errors={errors}
    >
      {(controlProps) => (
        <div class="crawl-actions">
          <input {...controlProps} type="checkbox" defaultChecked={initialSettings.siteChecks} />
        </div>
      )}
    </SettingsField>
  ),
  parseFields: (getFieldValue) => ({ siteChecks: getFieldValue('siteChecks') !== '' }),
};
