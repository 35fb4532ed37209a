import { MAX_PAGES, type Settings } from '../../../../../core/model/settings.ts';
import { formatCount } from '../../../../../core/text/text-format.ts';
import { parseIntegerField, type StandaloneFieldGroup } from './field-group.ts';
import { SelectOptions, SettingsField } from './settings-field.tsx';

const ORDER_LABELS: Record<Settings['order'], string> = {
  breadth: 'Fewest clicks first',
  connectivity: 'Most linked first',
};

export const limitFieldGroup: StandaloneFieldGroup = {
  title: 'Limits',
  Fields: ({ initialSettings, errors }) => (
    <SettingsField
      name="maxPages"
      label="Page limit"
      hint={`At most ${formatCount(MAX_PAGES, 'page')}.`}
      errors={errors}
    >
      {(controlProps) => <input {...controlProps} defaultValue={initialSettings.maxPages} inputMode="numeric" />}
    </SettingsField>
  ),
  parseFields: (getFieldValue) => ({ maxPages: parseIntegerField(getFieldValue('maxPages')) }),
};

export const orderFieldGroup: StandaloneFieldGroup = {
  title: 'Queue',
  Fields: ({ initialSettings, errors }) => (
    <SettingsField name="order" label="Order" errors={errors}>
      {(controlProps) => (
        <select {...controlProps}>
          <SelectOptions labels={ORDER_LABELS} selectedValue={initialSettings.order} />
        </select>
      )}
    </SettingsField>
  ),
  parseFields: (getFieldValue) => ({ order: getFieldValue('order') }),
};
