import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Settings } from '../../../../../core/model/settings.ts';
import { getOrigin, parseTypedUrl } from '../../../../../core/url/http-url.ts';
import { CredentialInput, getCredentialSettings, HeadersInput } from '../../../components/credential-input.tsx';
import type { FieldGroup, SettingsFieldErrors } from './field-group.ts';
import { SelectOptions, SettingsField } from './settings-field.tsx';

const ROBOTS_SOURCE_LABELS = { live: 'The live file', draft: 'A draft' };
const PASSWORD_HINT = 'Sent only to the start’s origin, and kept in memory until the browser closes.';

interface StagingFieldsProps {
  initialSettings: Partial<Settings>;
  errors: SettingsFieldErrors;
  /** The text of the site's robots.txt draft, or null if it has none. */
  draftText: string | null;
}

/**
 * Renders an editor for a copy of the robots.txt tester's draft. The copy replaces the stored draft only when the crawl
 * starts.
 */
function RobotsField({ initialSettings, errors, draftText: initialText }: StagingFieldsProps): JSX.Element {
  const usedDraft = typeof initialSettings.robotsDraft === 'string';
  const selectedSource = useSignal(usedDraft && initialText !== null ? 'draft' : 'live');
  const draftText = useSignal(initialText ?? '');
  return (
    <SettingsField
      name="robotsDraft"
      label="robots.txt"
      hint="A draft needs the crawl speed “This is my server”."
      errors={errors}
    >
      {(controlProps) => (
        <div class="draft-field">
          <select {...controlProps} onChange={({ currentTarget }) => (selectedSource.value = currentTarget.value)}>
            <SelectOptions labels={ROBOTS_SOURCE_LABELS} selectedValue={selectedSource.value} />
          </select>
          {selectedSource.value === 'draft' && (
            <textarea
              name="draftText"
              aria-label="Draft of robots.txt"
              rows={5}
              wrap="off"
              spellcheck={false}
              placeholder="Paste the robots.txt that will go live. An empty one allows everything."
              value={draftText.value}
              onInput={({ currentTarget }) => (draftText.value = currentTarget.value)}
            />
          )}
        </div>
      )}
    </SettingsField>
  );
}

export function StagingFields({ initialSettings, errors, draftText }: StagingFieldsProps): JSX.Element {
  const headersHint = initialSettings.hasCustomHeaders
    ? 'The last crawl sent custom headers. Give them again.'
    : 'One “Name: value” a line, such as a preview key or a cookie. Sent and kept like the password.';
  const userHint = initialSettings.basicAuth ? 'The last crawl used Basic auth. Give it again.' : 'For Basic auth.';
  return (
    <>
      <SettingsField name="basicAuth" label="User" hint={userHint} errors={errors}>
        {(controlProps) => <CredentialInput {...controlProps} name="user" />}
      </SettingsField>
      <SettingsField name="basicAuth" label="Password" hint={PASSWORD_HINT} errors={errors}>
        {(controlProps) => <CredentialInput {...controlProps} name="password" />}
      </SettingsField>
      <SettingsField name="hasCustomHeaders" label="Custom headers" hint={headersHint} errors={errors}>
        {(controlProps) => <HeadersInput {...controlProps} />}
      </SettingsField>
      <RobotsField initialSettings={initialSettings} errors={errors} draftText={draftText} />
      <SettingsField
        name="ignoreNoindex"
        label="Ignore noindex"
        hint="Ignores the start page’s noindex and nofollow wherever the same tag or header recurs. Needs the crawl speed “This is my server”."
        errors={errors}
      >
        {(controlProps) => <input {...controlProps} type="checkbox" defaultChecked={initialSettings.ignoreNoindex} />}
      </SettingsField>
      <SettingsField
        name="productionOrigin"
        label="Production origin"
        hint="Treat this site as that origin. Nothing is requested from it."
        errors={errors}
      >
        {(controlProps) => (
          <input
            {...controlProps}
            defaultValue={initialSettings.productionOrigin ?? ''}
            inputMode="url"
            spellcheck={false}
          />
        )}
      </SettingsField>
    </>
  );
}

export const stagingFieldGroup: FieldGroup = {
  title: 'Staging',
  Fields: ({ report, ...fieldsProps }) => (
    <StagingFields {...fieldsProps} draftText={report.draft.value?.text ?? null} />
  ),
  parseFields: (getFieldValue, formData) => ({
    ...getCredentialSettings(formData),
    ignoreNoindex: formData.has('ignoreNoindex') || undefined,
    robotsDraft: getFieldValue('robotsDraft') === 'draft' ? formData.get('draftText') : null,
    productionOrigin: getFieldValue('productionOrigin')
      ? (parseTypedUrl(getFieldValue('productionOrigin')) ?? '')
      : null,
  }),
  validateSettings: ({ robotsDraft, startUrl }, { origin }) =>
    robotsDraft !== null && getOrigin(startUrl) !== origin
      ? { robotsDraft: `The draft is for ${origin}, not for the start.` }
      : null,
};
