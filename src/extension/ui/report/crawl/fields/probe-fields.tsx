import { DEFAULT_MAX_SUBMISSIONS } from '../../../../../core/model/settings.ts';
import { type FieldGroup, parseIntegerField } from './field-group.ts';
import { SelectOptions, SettingsField } from './settings-field.tsx';

const PROBE_OPTION_LABELS = { no: 'Submit none', yes: 'Probe eligible forms' };

export const probeFieldGroup: FieldGroup = {
  title: 'Forms',
  Fields: ({ initialSettings, errors }) => (
    <>
      <SettingsField name="probe" label="Probe" hint="Only search and filter forms sent by GET." errors={{}}>
        {(controlProps) => (
          <select {...controlProps} name="probeForms">
            <SelectOptions labels={PROBE_OPTION_LABELS} selectedValue={initialSettings.probe ? 'yes' : 'no'} />
          </select>
        )}
      </SettingsField>
      <SettingsField name="probe" label="Submissions" hint="The maximum for a probe, over all forms." errors={errors}>
        {(controlProps) => (
          <input
            {...controlProps}
            defaultValue={initialSettings.probe?.maxSubmissions ?? DEFAULT_MAX_SUBMISSIONS}
            inputMode="numeric"
          />
        )}
      </SettingsField>
    </>
  ),
  parseFields: (getFieldValue) => ({
    probe:
      getFieldValue('probeForms') === 'yes'
        ? { maxSubmissions: parseIntegerField(getFieldValue('probe')), formKey: null }
        : null,
  }),
};
