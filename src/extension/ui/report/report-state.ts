import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Audit } from '../../../core/audit/audit.ts';
import { createDraftRobotsRecord, type RobotsRecord } from '../../../core/model/robots-record.ts';
import type { Run } from '../../../core/model/run.ts';
import { getOrigin } from '../../../core/url/http-url.ts';
import type { BotProfile } from '../../../core/verdict/bots/bot-profile.ts';
import { DEFAULT_BOT, getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import {
  EMPTY_TESTER_STATE,
  loadTesterState,
  saveTesterState,
  type StoredRobotsDraft,
  type StoredTesterState,
} from '../../storage/drafts.ts';
import { loadSelectedBotId, saveSelectedBotId } from '../../storage/preferences.ts';
import { RunWatcher } from '../state/run-watcher.ts';
import { getCachedAudit } from './audit-cache.ts';

/** The state shared by all views of the report. */
export class ReportState {
  readonly siteUrl: string;
  readonly origin: string;
  readonly #watcher = new RunWatcher();
  readonly #testerData = signal<StoredTesterState>(EMPTY_TESTER_STATE);
  readonly #botId = signal(DEFAULT_BOT.id);
  /** Synchronizes the draft between tabs for the same origin, so that they do not overwrite each other's changes. */
  readonly #draftChannel: BroadcastChannel;

  /** True after the bot, the draft and the list of runs have been loaded. */
  readonly isReady = signal(false);
  /** The ID of the displayed run. The run is loading while this is set and `storedRun` is null. */
  readonly runId: ReadonlySignal<string | null> = this.#watcher.runId;
  /** True if the report URL specifies a run that is not stored. */
  readonly isRunMissing: ReadonlySignal<boolean> = this.#watcher.isMissing;
  /** The run record, which is refreshed more often than `storedRun`. */
  readonly run: ReadonlySignal<Run | null> = this.#watcher.run;
  /** True while the New crawl dialog is open. */
  readonly isNewCrawlOpen = signal(new URLSearchParams(location.search).has('staging'));
  /** The run with its site data, updated while the crawl is running. */
  readonly storedRun = this.#watcher.storedRun;
  readonly error = this.#watcher.error;
  readonly saveError = signal<string | null>(null);
  readonly bot: ReadonlySignal<BotProfile> = computed(() => getBotProfile(this.#botId.value));
  readonly draft: ReadonlySignal<StoredRobotsDraft | null> = computed(() => this.#testerData.value.draft);
  readonly previousDraft: ReadonlySignal<StoredRobotsDraft | null> = computed(
    () => this.#testerData.value.previousDraft,
  );
  readonly pastedText: ReadonlySignal<string> = computed(() => this.#testerData.value.pasted);
  /** True if the audit uses the draft instead of the site's robots.txt. */
  readonly isDraftApplied = signal(false);
  readonly appliedDraft: ReadonlySignal<RobotsRecord | null> = computed(() => {
    const draft = this.isDraftApplied.value ? this.draft.value : null;
    return draft && createDraftRobotsRecord(this.origin, draft.text);
  });
  /** The audit of `storedRun`, or null if there is no stored run. It is computed lazily, only while a view reads it. */
  readonly audit: ReadonlySignal<Audit | null> = computed(() => {
    const storedRun = this.storedRun.value;
    return storedRun && getCachedAudit(storedRun, this.bot.value, this.appliedDraft.value);
  });

  constructor(siteUrl: string, runId: string | null) {
    this.siteUrl = siteUrl;
    this.origin = getOrigin(siteUrl);
    this.#draftChannel = new BroadcastChannel(`draft ${this.origin}`);
    this.#draftChannel.addEventListener('message', ({ data }) =>
      this.#applyTesterChanges(data as Partial<StoredTesterState>),
    );
    void Promise.all([
      loadSelectedBotId().then((botId) => (this.#botId.value = botId), this.reportError),
      loadTesterState(this.origin).then((testerData) => (this.#testerData.value = testerData), this.reportError),
      runId ? this.#watcher.watchRun(runId) : this.#watcher.watchLatestRun(siteUrl),
    ]).then(() => (this.isReady.value = true));
  }

  /** Displays an error message above the view. */
  readonly reportError = this.#watcher.reportError;

  showRun(runId: string): void {
    const locationUrl = new URL(location.href);
    locationUrl.searchParams.set('run', runId);
    history.replaceState(history.state, '', locationUrl);
    this.#watcher.watchRun(runId);
  }

  selectBot(botId: string): void {
    this.#botId.value = botId;
    saveSelectedBotId(botId).catch(this.reportError);
  }

  updateTesterData(changes: Partial<StoredTesterState>): void {
    this.#applyTesterChanges(changes);
    this.#draftChannel.postMessage(changes);
    saveTesterState(this.origin, changes).then(
      () => (this.saveError.value = null),
      (error: unknown) => (this.saveError.value = getErrorMessage(error)),
    );
  }

  /** Replaces the entire draft, and stores the replaced draft as `previousDraft`. */
  replaceDraft(draft: StoredRobotsDraft | null): void {
    // Keys are written in order, so `previousDraft` is stored first and a failed write cannot delete the only copy.
    this.updateTesterData({ previousDraft: this.draft.peek() ?? this.previousDraft.peek(), draft });
  }

  #applyTesterChanges(changes: Partial<StoredTesterState>): void {
    this.#testerData.value = { ...this.#testerData.peek(), ...changes };
  }
}
