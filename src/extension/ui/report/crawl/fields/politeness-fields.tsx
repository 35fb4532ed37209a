import type { StandaloneFieldGroup } from './field-group.ts';
import { SettingsField } from './settings-field.tsx';

const DEFAULT_QUIET_HOURS = { startMinute: 9 * 60, endMinute: 17 * 60 };

const formatTimeOfDay = (minutes: number): string => new Date(minutes * 60_000).toISOString().slice(11, 16);
const parseTimeOfDay = (time: string): number => Date.parse(`1970-01-01T${time}Z`) / 60_000;

export const politenessFieldGroup: StandaloneFieldGroup = {
  title: 'Politeness',
  Fields({ initialSettings, errors }) {
    const { startMinute, endMinute } = initialSettings.quietHours ?? DEFAULT_QUIET_HOURS;
    return (
      <>
        <SettingsField
          name="contactEmail"
          label="Contact address"
          hint="Optional. Sent to the site as the From header."
          errors={errors}
        >
          {(controlProps) => (
            <input
              {...controlProps}
              defaultValue={initialSettings.contactEmail ?? ''}
              inputMode="email"
              spellcheck={false}
            />
          )}
        </SettingsField>
        <SettingsField
          name="quietHours"
          label="Quiet hours"
          hint="A crawl makes no request between these times, by this computer’s clock."
          errors={errors}
        >
          {(controlProps) => (
            <div class="crawl-actions">
              <input {...controlProps} type="checkbox" defaultChecked={initialSettings.quietHours !== null} />
              <input
                type="time"
                name="quietFrom"
                aria-label="Quiet from"
                defaultValue={formatTimeOfDay(startMinute)}
              />{' '}
              to
              <input type="time" name="quietTo" aria-label="Quiet until" defaultValue={formatTimeOfDay(endMinute)} />
            </div>
          )}
        </SettingsField>
      </>
    );
  },
  parseFields(getFieldValue) {
    const [from, to] = [getFieldValue('quietFrom'), getFieldValue('quietTo')].map(parseTimeOfDay);
    // Equal start and end times define no interval. Set the end to NaN so that schema validation rejects it.
    const quietHours = { startMinute: from, endMinute: to === from ? NaN : to };
    return {
      contactEmail: getFieldValue('contactEmail') || null,
      quietHours: getFieldValue('quietHours') ? quietHours : null,
    };
  },
};
