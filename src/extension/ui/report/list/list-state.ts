import { signal } from '@preact/signals';
import type { ColumnSelection } from '../../../../core/formats/url-list/list-columns.ts';
import { MAX_LIST_BYTES, readUrlList, type UrlList } from '../../../../core/formats/url-list/read-url-list.ts';
import type { Run } from '../../../../core/model/run.ts';
import { createSettings, type Settings } from '../../../../core/model/settings.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { loadCrawlDefaults } from '../../../storage/crawl-defaults.ts';
import { listRuns } from '../../../storage/runs.ts';
import { RunWatcher } from '../../state/run-watcher.ts';
import type { SettingsFieldErrors } from '../crawl/fields/field-group.ts';
import { requireHostPermission } from '../crawl/start-crawl.ts';
import { currentViewId, updateViewParameters } from '../navigation/view-state.ts';
import { parseListOptions } from './list-staging-fields.tsx';

/**
 * The state of the List view. A list may span multiple sites, so it has its own run, independent of the report's crawl.
 */
export class ListState {
  readonly watcher = new RunWatcher();
  /** The stored list runs, newest first. Null until they are loaded. */
  readonly runs = signal<Run[] | null>(null);
  readonly isEditing = signal(false);
  readonly pastedText = signal('');
  /** The list parsed from the most recently pasted text or loaded file. */
  readonly parsedList = signal<(UrlList & { fileName: string | null }) | null>(null);
  #parseSequence = 0;
  /** A copy of the bytes of `parsedList`, because a `File` cannot be read again after it changes on disk. */
  #source: Blob | null = null;
  #selection: ColumnSelection = {};
  /** Settles when `parsedList` reflects the latest input. */
  #pendingParse: Promise<unknown> = Promise.resolve();

  constructor() {
    void this.#loadRuns().then(() => {
      const runId = new URLSearchParams(location.search).get('list') || this.runs.peek()?.[0]?.id;
      if (runId) this.showRun(runId);
    });
  }

  readonly reportError = this.watcher.reportError;

  showRun(runId: string): void {
    const locationUrl = new URL(location.href);
    const previousRunId = locationUrl.searchParams.get('list');
    locationUrl.searchParams.set('list', runId);
    history.replaceState(history.state, '', locationUrl);
    if (previousRunId && previousRunId !== runId && currentViewId.peek() === 'list')
      updateViewParameters({ filter: '', row: '' });
    this.watcher.watchRun(runId);
    this.isEditing.value = false;
  }

  setPastedText(text: string): void {
    this.pastedText.value = text;
    this.#pendingParse = this.#parseSource(text.trim() ? new Blob([text]) : null, null).catch(this.reportError);
  }

  loadFile(file: File): void {
    this.#pendingParse = this.#parseSource(file, file.name).catch(this.reportError);
  }

  selectColumns(selection: ColumnSelection): void {
    this.#selection = selection;
    this.#pendingParse = this.#parseSource(this.#source, this.parsedList.peek()?.fileName ?? null).catch(
      this.reportError,
    );
  }

  /** Starts a run for `parsedList` with the options in `formData`. Returns the errors of its fields, if any. */
  async startListRun(
    formSettings: Pick<Settings, 'botId' | 'pace' | 'render'>,
    formData: FormData,
  ): Promise<SettingsFieldErrors> {
    await this.#pendingParse;
    const { rows: listRows = [], unreadableRows = [] } = this.parsedList.peek() ?? {};
    if (listRows.length === 0) throw new Error('The list holds no URL.');
    const overrides = { ...(await loadCrawlDefaults()), ...formSettings, maxPages: listRows.length };
    const request = parseListOptions(formData, createSettings('list', listRows[0]!.url, overrides), listRows);
    if ('errors' in request) return request.errors;
    const { settings, rows, credentials } = request;
    for (const listOrigin of new Set(rows.map(({ url }) => getOrigin(url)))) await requireHostPermission(listOrigin);
    const runId = await sendCommand('start-crawl', { settings, list: [...rows, ...unreadableRows], credentials });
    this.watcher.error.value = null;
    await this.#loadRuns();
    this.showRun(runId);
    return {};
  }

  async #parseSource(source: Blob | null, fileName: string | null): Promise<void> {
    const sequenceNumber = ++this.#parseSequence;
    // Reading one byte more than `MAX_LIST_BYTES` is sufficient to reject an oversized list.
    const bytes = source && (await source.slice(0, MAX_LIST_BYTES + 1).bytes());
    const autoDetectedList = bytes && (await readUrlList(bytes));
    // Preserve the column selection across an edit or a reload only if the headers are unchanged.
    const hasSameHeaders =
      JSON.stringify(autoDetectedList?.columns?.headers) === JSON.stringify(this.parsedList.peek()?.columns?.headers);
    const selection = hasSameHeaders ? this.#selection : {};
    const list = bytes && Object.keys(selection).length > 0 ? await readUrlList(bytes, selection) : autoDetectedList;
    if (sequenceNumber !== this.#parseSequence) return;
    this.#source = bytes && new Blob([bytes]);
    this.#selection = selection;
    this.parsedList.value = list && { ...list, fileName };
  }

  async #loadRuns(): Promise<void> {
    const runs = (await listRuns().catch(this.reportError)) ?? [];
    this.runs.value = runs.filter(({ settings }) => settings.mode === 'list');
  }
}

export interface ListProps {
  list: ListState;
}
