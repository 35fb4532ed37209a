import browser from 'webextension-polyfill';
import { assertBotCanCrawl } from '../../api/setup/select-bot.ts';
import { executeRun, prepareRun } from '../../api/setup/start-job.ts';
import { getImportedRunResumeError } from '../../core/formats/run-file/imported-run.ts';
import { isDerivedFromImport, isPaused, type Run, type StopReason } from '../../core/model/run.ts';
import { parseSearchConsoleImports } from '../../core/model/schemas/search-console-schema.ts';
import { parseList, parseSettings } from '../../core/model/schemas/settings-schema.ts';
import { createSearchConsoleBatch } from '../../core/model/search-console.ts';
import { canOverrideRobots, type Credentials, getPaceSettings } from '../../core/model/settings.ts';
import { createEmptyBatch, type RecordBatch, Site } from '../../core/model/site.ts';
import { type CrawlOptions, getStopReasonFromError } from '../../crawler/jobs/crawl-session.ts';
import type { Ports, Store } from '../../crawler/ports.ts';
import type { RateLimitersByHost } from '../../crawler/throttle/rate-limiter.ts';
import { type BackgroundCommands, RUN_CHANNEL_NAME } from '../messages/protocol.ts';
import { createRunStore, deleteRun, getRun, listRuns, readRun, type StoredRun } from '../storage/runs.ts';
import { replaceStoredImports } from '../storage/search-console.ts';
import { getStoredText } from '../storage/texts.ts';
import {
  applyUnsavedStopReason,
  deleteUnsavedStopReason,
  storeUnsavedStopReason,
} from '../storage/unsaved-stop-reasons.ts';
import { getStoredCredentials, storeCredentials } from './credential-store.ts';
import { eraseAllStores } from './erase.ts';
import { acquireKeepAlive } from './keep-alive.ts';
import { removeHeaderRules } from './request-rule.ts';
import { translateStorageError } from './storage-error.ts';

/** The alarm that restarts the service worker if it is terminated during a crawl. */
const RECOVERY_ALARM = 'revive-crawls';
/** A session storage key, which survives a worker restart but not a browser restart. */
const SESSION_KEY = 'browser-session-seen';

interface ActiveCrawl {
  stopController: AbortController;
  completion: Promise<void>;
}

async function assertImportedRunResumable(run: Run): Promise<void> {
  const rejectionMessage = run.imported && getImportedRunResumeError((await readRun(run.id))!.site);
  if (rejectionMessage) throw new Error(rejectionMessage);
}

async function getCurrentRun(runId: string): Promise<Run | undefined> {
  const run = await getRun(runId);
  return run && applyUnsavedStopReason(run);
}

/** Validates the untrusted `list` and `searchConsole`, and returns the batch that stores them, or null if both are empty. */
function createInitialBatch(run: Run, list: unknown[], searchConsole: readonly unknown[]): RecordBatch | null {
  if (list.length === 0 && searchConsole.length === 0) return null;
  const batch =
    searchConsole.length > 0
      ? createSearchConsoleBatch(new Site(run.settings), parseSearchConsoleImports(searchConsole))
      : createEmptyBatch();
  return { ...batch, list: parseList(list) };
}

/** Starts, stops and resumes the extension's crawls. It is the only writer of crawl data. */
export class CrawlRunner {
  readonly #ports: Omit<Ports, 'store'>;
  readonly rateLimiters: RateLimitersByHost = new Map();
  readonly #activeCrawls = new Map<string, ActiveCrawl>();
  readonly #channel = new BroadcastChannel(RUN_CHANNEL_NAME);
  #commandQueue: Promise<unknown>;

  constructor(ports: Omit<Ports, 'store'>) {
    this.#ports = ports;
    this.#commandQueue = this.#recoverCrawls().catch(console.error);
  }

  /** Runs `command` after all previously queued commands and after crawl recovery has finished. */
  enqueueCommand<Result>(command: () => Promise<Result>): Promise<Result> {
    const result = this.#commandQueue.then(command);
    this.#commandQueue = result.catch(() => {});
    return result;
  }

  async startCrawl({
    settings,
    list = [],
    searchConsole = [],
    credentials,
  }: BackgroundCommands['start-crawl'][0]): Promise<string> {
    const run = prepareRun(parseSettings(settings), this.#ports.clock);
    if (run.settings.recrawl) {
      const previousRun = await getRun(run.settings.recrawl.runId);
      if (!previousRun) throw new Error('That crawl has been deleted.');
      await assertImportedRunResumable(previousRun);
      if (isDerivedFromImport(previousRun)) run.isRecrawlOfImport = true;
    }
    await this.#saveAndLaunchRun(run, credentials, createInitialBatch(run, list, searchConsole));
    return run.id;
  }

  async stopCrawl(runId: string, stopReason: StopReason): Promise<void> {
    const activeCrawl = this.#activeCrawls.get(runId);
    activeCrawl?.stopController.abort(stopReason);
    if (activeCrawl) return activeCrawl.completion;
    const run = await getCurrentRun(runId);
    if (run && (run.stopReason === null || (isPaused(run) && stopReason.cause === 'stopped')))
      await this.#saveStopReason(run, stopReason);
  }

  async resumeCrawl({
    runId,
    changes,
    ruleOverride,
    shouldRefetchFailed,
    credentials,
  }: BackgroundCommands['resume-crawl'][0]): Promise<void> {
    if (this.#activeCrawls.has(runId)) return;
    const run = await getCurrentRun(runId);
    if (!run) throw new Error('That crawl has been deleted.');
    await assertImportedRunResumable(run);
    const acceptedWaitSeconds = Math.max(
      run.acceptedWaitSeconds,
      run.stopReason?.cause === 'long-wait' ? run.stopReason.seconds : 0,
    );
    const settings = parseSettings({
      ...run.settings,
      ...changes,
      ...(changes?.pace && getPaceSettings(changes.pace)),
    });
    if (ruleOverride) assertBotCanCrawl(ruleOverride.botId);
    if (ruleOverride?.robotsDraft && !canOverrideRobots(settings))
      throw new Error('Only the server’s owner may crawl under a draft.');
    if (shouldRefetchFailed) run.refetchRequestedAt = this.#ports.clock.now();
    await this.#saveAndLaunchRun(
      {
        ...run,
        stopReason: null,
        acceptedWaitSeconds,
        settings,
        ruleOverride: ruleOverride === undefined ? run.ruleOverride : ruleOverride,
      },
      credentials,
      null,
    );
  }

  async fetchSkippedUrl({ runId, url }: BackgroundCommands['fetch-skipped-url'][0]): Promise<void> {
    const wasRunning = this.#activeCrawls.has(runId);
    if (wasRunning) await this.stopCrawl(runId, { cause: 'paused' });
    const run = await getCurrentRun(runId);
    if (!run) throw new Error('That crawl has been deleted.');
    await assertImportedRunResumable(run);
    const stopReason = wasRunning && run.stopReason?.cause === 'paused' ? null : run.stopReason;
    await this.#saveAndLaunchRun({ ...run, stopReason: null }, undefined, null, { url, stopReason });
  }

  async replaceSearchConsole({ runId, imports }: BackgroundCommands['replace-search-console'][0]): Promise<void> {
    const validImports = parseSearchConsoleImports(imports);
    const wasRunning = this.#activeCrawls.has(runId);
    if (wasRunning) await this.stopCrawl(runId, { cause: 'paused' });
    const storedRun = await readRun(runId);
    if (!storedRun) throw new Error('That crawl has been deleted.');
    try {
      await replaceStoredImports(storedRun, validImports);
    } catch (error) {
      throw translateStorageError(error);
    }
    this.#channel.postMessage(runId);
    if (wasRunning && storedRun.run.stopReason?.cause === 'paused') await this.resumeCrawl({ runId });
  }

  async deleteRun(runId: string): Promise<void> {
    // Stop the crawl first, because its final commit would recreate the deleted run record.
    if (this.#activeCrawls.has(runId)) await this.stopCrawl(runId, { cause: 'stopped' });
    await deleteRun(runId);
    await deleteUnsavedStopReason(runId);
    this.#channel.postMessage(runId);
  }

  async deleteAllRuns(): Promise<void> {
    for (const { id } of await listRuns()) await this.deleteRun(id);
  }

  async eraseAllData(): Promise<void> {
    await Promise.all(this.#activeCrawls.keys().map((runId) => this.stopCrawl(runId, { cause: 'stopped' })));
    await eraseAllStores();
    await removeHeaderRules();
    await browser.storage.session.set({ [SESSION_KEY]: true });
  }

  /** Resumes unfinished crawls after a worker restart. After a browser restart, marks them as interrupted instead. */
  async #recoverCrawls(): Promise<void> {
    const [session, runs] = await Promise.all([browser.storage.session.get(SESSION_KEY), listRuns()]);
    for (const run of runs.filter(({ stopReason }) => stopReason === null)) {
      if ((await applyUnsavedStopReason(run)).stopReason) continue;
      await (session[SESSION_KEY] ? this.#launchRun(run) : this.#saveStopReason(run, { cause: 'interrupted' }));
    }
    await browser.storage.session.set({ [SESSION_KEY]: true });
    if (this.#activeCrawls.size === 0) await browser.alarms.clear(RECOVERY_ALARM);
  }

  async #saveAndLaunchRun(
    run: Run,
    credentials: Credentials | undefined,
    initialBatch: RecordBatch | null,
    skippedUrlRequest?: CrawlOptions['skippedUrlRequest'],
  ): Promise<void> {
    if (credentials) await storeCredentials(run, credentials);
    try {
      await createRunStore(0).commit(run, initialBatch);
    } catch (error) {
      throw translateStorageError(error);
    }
    await deleteUnsavedStopReason(run.id);
    this.#channel.postMessage(run.id);
    await this.#launchRun(run, skippedUrlRequest);
  }

  /**
   * Loads and starts `run`. If loading fails, saves a stop reason, so that the run is not shown as active and does not
   * block other runs.
   */
  async #launchRun(run: Run, skippedUrlRequest?: CrawlOptions['skippedUrlRequest']): Promise<void> {
    try {
      await this.#runStoredCrawl((await readRun(run.id))!, skippedUrlRequest);
    } catch (error) {
      await this.#saveStopReason(run, getStopReasonFromError(error));
    }
  }

  async #runStoredCrawl(
    { run, site, batchCount }: StoredRun,
    skippedUrlRequest: CrawlOptions['skippedUrlRequest'],
  ): Promise<void> {
    await browser.alarms.create(RECOVERY_ALARM, { periodInMinutes: 0.5 });
    const { recrawl } = run.settings;
    const credentials = await getStoredCredentials(run.settings, run.id);
    const previousStoredRun = recrawl && (await readRun(recrawl.runId));
    const previousRun = previousStoredRun && {
      site: previousStoredRun.site,
      getPageText: (id: number) => getStoredText(previousStoredRun.run.id, id),
    };
    const stopController = new AbortController();
    const releaseKeepAlive = acquireKeepAlive();
    const completion = executeRun(
      run,
      site,
      { ...this.#ports, store: this.#createBroadcastingStore(batchCount) },
      { signal: stopController.signal, rateLimiters: this.rateLimiters, credentials, previousRun, skippedUrlRequest },
    )
      .catch((error: unknown) => this.#saveStopReasonToSession(run.id, getStopReasonFromError(error)))
      .finally(() => {
        releaseKeepAlive();
        this.#activeCrawls.delete(run.id);
        if (this.#activeCrawls.size === 0) void browser.alarms.clear(RECOVERY_ALARM);
      });
    this.#activeCrawls.set(run.id, { stopController, completion });
  }

  async #saveStopReason(run: Run, stopReason: StopReason): Promise<void> {
    try {
      await createRunStore(0).commit({ ...run, stopReason }, null);
    } catch {
      return this.#saveStopReasonToSession(run.id, stopReason);
    }
    await deleteUnsavedStopReason(run.id);
    this.#channel.postMessage(run.id);
  }

  async #saveStopReasonToSession(runId: string, stopReason: StopReason): Promise<void> {
    await storeUnsavedStopReason(runId, stopReason);
    this.#channel.postMessage(runId);
  }

  #createBroadcastingStore(batchCount: number): Store {
    const store = createRunStore(batchCount);
    return {
      ...store,
      commit: async (run, batch) => {
        await store.commit(run, batch);
        this.#channel.postMessage(run.id);
      },
    };
  }
}
