import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import * as v from 'valibot';
import { defaultsSchema } from '../../../core/model/schemas/settings-schema.ts';
import { createSettings, DEFAULT_RATE_LIMIT_PRESETS } from '../../../core/model/settings.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { type CrawlDefaults, loadCrawlDefaults, saveCrawlDefaults } from '../../storage/crawl-defaults.ts';
import {
  createFieldValueGetter,
  type SettingsFieldErrors,
  type StandaloneFieldGroup,
  toFieldErrors,
} from '../report/crawl/fields/field-group.ts';
import { limitFieldGroup, orderFieldGroup } from '../report/crawl/fields/limit-fields.tsx';
import { politenessFieldGroup } from '../report/crawl/fields/politeness-fields.tsx';
import { rateLimitFieldGroup, RateLimitOptions } from '../report/crawl/fields/rate-limit-fields.tsx';
import { renderFieldGroup } from '../report/crawl/fields/render-fields.tsx';
import { usePreference } from '../state/use-preference.ts';

const defaultRateLimitFieldGroup: StandaloneFieldGroup = {
  ...rateLimitFieldGroup,
  Fields: ({ initialSettings }) => (
    <>
      <RateLimitOptions selectedPreset={initialSettings.pace} presets={DEFAULT_RATE_LIMIT_PRESETS} />
      <p class="muted small">“This is my server” is true of one site at a time: choose it under New crawl.</p>
    </>
  ),
};

const DEFAULTS_FIELD_GROUPS = [
  limitFieldGroup,
  orderFieldGroup,
  defaultRateLimitFieldGroup,
  renderFieldGroup,
  politenessFieldGroup,
];

/**
 * Renders the form for the crawl defaults. It saves on every input event, because closing the tab fires no change
 * event.
 */
export function CrawlDefaultsSection(): JSX.Element {
  const fieldErrors = useSignal<SettingsFieldErrors>({});
  const statusMessage = useSignal('');
  const handleError = (error: unknown): void => void (statusMessage.value = getErrorMessage(error));
  const defaults = usePreference(loadCrawlDefaults, handleError);
  /** The stored defaults from before the focused field was edited. */
  const defaultsBeforeEdit = useRef<CrawlDefaults | null>(null);
  const saveCount = useRef(0);

  /**
   * Saves the valid fields of `form`. An invalid field reverts to its value in `fallback`, so that typing 20000 does
   * not leave 2000 stored.
   */
  function saveForm(form: HTMLFormElement, fallback: CrawlDefaults): CrawlDefaults {
    const getFieldValue = createFieldValueGetter(new FormData(form));
    const enteredValues: object = Object.assign(
      {},
      ...DEFAULTS_FIELD_GROUPS.map(({ parseFields }) => parseFields(getFieldValue)),
    );
    const { issues } = v.safeParse(defaultsSchema, enteredValues);
    fieldErrors.value = toFieldErrors(issues ?? []);
    const validEntries = Object.entries(enteredValues).filter(([name]) => !(name in fieldErrors.value));
    const values = v.parse(defaultsSchema, { ...fallback, ...Object.fromEntries(validEntries) });
    const saveNumber = ++saveCount.current;
    statusMessage.value = '';
    saveCrawlDefaults(values).then(() => {
      if (saveNumber === saveCount.current)
        statusMessage.value = issues ? 'Not saved: correct the marked field.' : 'Saved.';
    }, handleError);
    return values;
  }

  return (
    <section>
      <div class="row">
        <h2>Defaults for a new crawl</h2>
        <p role="status">{statusMessage}</p>
      </div>
      {defaults && (
        <form
          class="crawl-fields"
          autocomplete="off"
          noValidate
          onInput={({ currentTarget }) => saveForm(currentTarget, (defaultsBeforeEdit.current ??= defaults))}
          onChange={({ currentTarget }) =>
            (defaultsBeforeEdit.current = saveForm(currentTarget, defaultsBeforeEdit.current ?? defaults))
          }
        >
          {DEFAULTS_FIELD_GROUPS.map(({ title, Fields }) => (
            <fieldset key={title}>
              <legend>{title}</legend>
              <Fields initialSettings={createSettings('crawl', '', defaults)} errors={fieldErrors.value} />
            </fieldset>
          ))}
        </form>
      )}
    </section>
  );
}
