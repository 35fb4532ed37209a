import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { requiresCredentials } from '../../../../core/model/credentials.ts';
import type { Settings } from '../../../../core/model/settings.ts';
import { getPathAndQuery } from '../../../../core/url/http-url.ts';
import { getErrorMessage } from '../../../messages/commands.ts';
import { loadLastSettings, saveLastSettings } from '../../../storage/last-settings.ts';
import { Icon } from '../../components/icon.tsx';
import { Note } from '../../components/note.tsx';
import type { ViewProps } from '../view.ts';
import type { FieldGroup, SettingsFieldErrors } from './fields/field-group.ts';
import {
  ADVANCED_FIELD_GROUPS,
  BASIC_FIELD_GROUPS,
  getChangedGroupTitles,
  parseSettingsForm,
} from './fields/field-groups.ts';
import { readSearchConsoleField } from './fields/search-console-fields.tsx';
import { getCrawlStartError, startReportCrawl } from './start-crawl.ts';

function storeEditedDraft(report: ViewProps['report'], text: string | null): void {
  const draft = report.draft.peek();
  if (text !== null && text !== (draft?.text ?? '')) report.replaceDraft({ text, base: draft?.base ?? null });
}

/** Focuses `field`, and expands Advanced first if it contains the field. */
function focusField(field: HTMLElement | null): void {
  field?.closest('details')?.setAttribute('open', '');
  field?.focus();
}

function CrawlSettingsDialog({ report, initialSettings }: ViewProps & { initialSettings: Settings }): JSX.Element {
  const dialogRef = useRef<HTMLDialogElement>(null);
  const fieldErrors = useSignal<SettingsFieldErrors>({});
  const startError = useSignal<string | null>(null);
  const isStarting = useSignal(false);
  const changedGroupTitles = useSignal<string[]>([]);
  const updateChangedGroups = (): void =>
    void (changedGroupTitles.value = getChangedGroupTitles(new FormData(dialogRef.current!.querySelector('form')!)));
  useLayoutEffect(() => {
    dialogRef.current?.showModal();
    updateChangedGroups();
    // Credentials are not stored, so their fields must be visible if the last crawl needed them.
    dialogRef.current!.querySelector('details')!.open = requiresCredentials(initialSettings);
    const locationUrl = new URL(location.href);
    if (!locationUrl.searchParams.has('staging')) return;
    focusField(dialogRef.current!.querySelector('[name=user]'));
    locationUrl.searchParams.delete('staging');
    history.replaceState(history.state, '', locationUrl);
  }, []);
  useLayoutEffect(() => {
    // Iterate in reverse, so that every invalid field becomes visible and the first one has the focus.
    [...dialogRef.current!.querySelectorAll<HTMLElement>('[aria-invalid=true]')].reverse().forEach(focusField);
  }, [fieldErrors.value]);
  const bot = report.bot.value;
  const refusalMessage = getCrawlStartError(bot);

  async function handleSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (refusalMessage || isStarting.value) return;
    const formData = new FormData(event.target as HTMLFormElement);
    const parseResult = parseSettingsForm(formData, { ...initialSettings, botId: bot.id }, report);
    fieldErrors.value = 'errors' in parseResult ? parseResult.errors : {};
    if ('errors' in parseResult) return;
    isStarting.value = true;
    try {
      const searchConsole = await readSearchConsoleField(formData, parseResult.settings);
      await Promise.all([
        saveLastSettings(parseResult.settings).catch(report.reportError),
        startReportCrawl(report, parseResult.settings, { credentials: parseResult.credentials, searchConsole }),
      ]);
      storeEditedDraft(report, parseResult.settings.robotsDraft);
      dialogRef.current?.close();
    } catch (error) {
      startError.value = getErrorMessage(error);
    }
    isStarting.value = false;
  }

  const renderFieldGroup = ({ title, Fields }: FieldGroup): JSX.Element => (
    <fieldset key={title}>
      <legend>{title}</legend>
      <Fields initialSettings={initialSettings} errors={fieldErrors.value} report={report} />
    </fieldset>
  );
  const notice = refusalMessage ?? startError.value;
  return (
    <dialog
      ref={dialogRef}
      class="new-crawl"
      aria-labelledby="new-crawl"
      onClose={() => (report.isNewCrawlOpen.value = false)}
    >
      <form class="crawl-fields" onSubmit={handleSubmit} autocomplete="off" noValidate>
        <h2 id="new-crawl">New crawl by {bot.name}’s rules</h2>
        {BASIC_FIELD_GROUPS.map(renderFieldGroup)}
        {/* Not a `Disclosure`, because collapsed fields must stay in the form. */}
        <details class="fold advanced" onToggle={updateChangedGroups} onChange={updateChangedGroups}>
          <summary>
            <Icon name="chevron" />
            <span class="title">Advanced</span>{' '}
            <span class="summary">
              {changedGroupTitles.value.length > 0 ? (
                <strong>Changed: {changedGroupTitles.value.join(', ')}</strong>
              ) : (
                ADVANCED_FIELD_GROUPS.map(({ title }) => title).join(', ')
              )}
            </span>
          </summary>
          {ADVANCED_FIELD_GROUPS.map(renderFieldGroup)}
        </details>
        {report.run.value?.stopReason === null && (
          <Note>A new crawl of this site stops the running one, which stays in History.</Note>
        )}
        <div role="alert">{notice && <Note icon="warning">{notice}</Note>}</div>
        <div class="crawl-actions">
          <button type="button" onClick={() => dialogRef.current?.close()}>
            Cancel
          </button>
          <button class="primary" disabled={refusalMessage !== null}>
            Start crawl
          </button>
        </div>
      </form>
    </dialog>
  );
}

/**
 * Renders the New crawl form, prefilled with the settings last submitted for this host. If the report URL has a path
 * other than `/`, it becomes the start URL.
 */
export function NewCrawlDialog({ report }: ViewProps): JSX.Element | null {
  const initialSettings = useSignal<Settings | null>(null);
  useEffect(() => {
    const { siteUrl } = report;
    loadLastSettings(siteUrl).then((previousSettings) => {
      initialSettings.value =
        getPathAndQuery(siteUrl) === '/' ? previousSettings : { ...previousSettings, startUrl: siteUrl };
    }, report.reportError);
  }, []);
  return initialSettings.value && <CrawlSettingsDialog report={report} initialSettings={initialSettings.value} />;
}
