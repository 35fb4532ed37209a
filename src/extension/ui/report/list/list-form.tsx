import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { UrlList } from '../../../../core/formats/url-list/read-url-list.ts';
import type { RateLimitPreset, RenderMode } from '../../../../core/model/settings.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { getHost, getOrigin } from '../../../../core/url/http-url.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { loadCrawlDefaults } from '../../../storage/crawl-defaults.ts';
import { Icon } from '../../components/icon.tsx';
import { Note } from '../../components/note.tsx';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { VirtualList } from '../../components/virtual-list.tsx';
import { usePreference } from '../../state/use-preference.ts';
import type { SettingsFieldErrors } from '../crawl/fields/field-group.ts';
import { RateLimitOptions } from '../crawl/fields/rate-limit-fields.tsx';
import { RenderModeOptions } from '../crawl/fields/render-fields.tsx';
import { UserAgentField } from '../crawl/fields/user-agent-fields.tsx';
import { getCrawlStartError } from '../crawl/start-crawl.ts';
import { ColumnFields } from './column-fields.tsx';
import { ListStagingFields } from './list-staging-fields.tsx';
import type { ListProps } from './list-state.ts';

function describeUrlList({ rows, problems }: UrlList): string {
  if (rows.length === 0) return 'No URL to check.';
  const hostCountText = formatCount(new Set(rows.map(({ url }) => getHost(url))).size, 'host');
  const expectedTargetCountText = rows.filter(({ expectedUrl }) => expectedUrl).length.toLocaleString('en');
  const problemSuffix = problems.length > 0 ? ` ${formatCount(problems.length, 'problem')}:` : '';
  return `${formatCount(rows.length, 'URL')} on ${hostCountText}, ${expectedTargetCountText} with an expected target.${problemSuffix}`;
}

function ListProblems({ problems }: Pick<UrlList, 'problems'>): JSX.Element {
  const rowProblems = problems.filter(({ number }) => number > 0);
  return (
    <>
      <div role="alert">
        {problems.map(
          ({ number, message }) =>
            number === 0 && (
              <Note key={message} icon="warning">
                {message}
              </Note>
            ),
        )}
      </div>
      {rowProblems.length > 0 && (
        <VirtualList label="Problems" rowCount={rowProblems.length} rowHeight={22}>
          {(index) => (
            <>
              <Icon name="warning" /> Row {rowProblems[index]!.number}: {rowProblems[index]!.message}
            </>
          )}
        </VirtualList>
      )}
    </>
  );
}

export function ListForm({ list, bot }: ListProps & { bot: BotProfile }): JSX.Element {
  const task = useExclusiveTask(list.reportError);
  const defaults = usePreference(loadCrawlDefaults, list.reportError);
  const formRef = useRef<HTMLFormElement>(null);
  const fieldErrors = useSignal<SettingsFieldErrors>({});
  useLayoutEffect(
    () => formRef.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(),
    [fieldErrors.value],
  );
  const parsedList = list.parsedList.value;
  const firstRow = parsedList?.rows[0];
  const origins = [...new Set(parsedList?.rows.map(({ url }) => getOrigin(url)))];
  const refusalMessage = getCrawlStartError(bot);

  async function handleSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (!firstRow || refusalMessage) return;
    const formData = new FormData(event.target as HTMLFormElement);
    const formSettings = {
      botId: bot.id,
      pace: formData.get('pace') as RateLimitPreset,
      render: formData.get('render') as RenderMode,
    };
    await task.runTask(async () => void (fieldErrors.value = await list.startListRun(formSettings, formData)));
  }

  function loadSelectedFile(input: HTMLInputElement): void {
    if (input.files?.[0]) list.loadFile(input.files[0]);
    // Reset the input so that the same file can be selected again after it is corrected.
    input.value = '';
  }

  return (
    <form ref={formRef} class="list-form" autocomplete="off" onSubmit={handleSubmit}>
      <h2>Check a list of URLs by {bot.name}’s rules</h2>
      <label for="list-urls" class="muted">
        One URL a line, or cells from a spreadsheet. A second column says where each should end.
      </label>
      <textarea
        id="list-urls"
        rows={8}
        wrap="off"
        spellcheck={false}
        placeholder="https://old.example.com/about, https://example.com/company"
        value={list.pastedText}
        onInput={({ currentTarget }) => list.setPastedText(currentTarget.value)}
      />
      <label>
        Or load text, CSV, TSV or a sitemap:{' '}
        <input type="file" onChange={({ currentTarget }) => loadSelectedFile(currentTarget)} />
      </label>
      {parsedList?.columns && parsedList.columns.headers.length > 1 && (
        <ColumnFields list={list} columns={parsedList.columns} />
      )}
      <p role="status">{parsedList && `${parsedList.fileName ?? 'Pasted'}: ${describeUrlList(parsedList)}`}</p>
      <ListProblems problems={parsedList?.problems ?? []} />
      <fieldset>
        <legend>Crawl speed, for each host</legend>
        {defaults && <RateLimitOptions selectedPreset={defaults.pace} />}
      </fieldset>
      <fieldset>
        <legend>Render JavaScript</legend>
        {defaults && <RenderModeOptions selectedMode={defaults.render} />}
      </fieldset>
      <div class="crawl-fields">
        <fieldset>
          <legend>User agent</legend>
          <UserAgentField
            bot={bot}
            selectedMode="crawlsight"
            hint="A bot’s shows whether a server treats it differently."
            errors={fieldErrors.value}
          />
        </fieldset>
        <fieldset>
          <legend>Staging</legend>
          <ListStagingFields origins={origins} errors={fieldErrors.value} />
        </fieldset>
      </div>
      {refusalMessage && <Note icon="warning">{refusalMessage}</Note>}
      <div class="crawl-actions">
        <button class="primary" disabled={!firstRow || refusalMessage !== null}>
          Check the list
        </button>
        {list.watcher.runId.value && (
          <button type="button" onClick={() => (list.isEditing.value = false)}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
