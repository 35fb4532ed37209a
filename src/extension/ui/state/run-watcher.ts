import { batch, signal } from '@preact/signals';
import { isRunForHost } from '../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../core/model/run.ts';
import { getErrorMessage, sendCommand } from '../../messages/commands.ts';
import { RUN_CHANNEL_NAME } from '../../messages/protocol.ts';
import { getRun, listRuns, readRun, type StoredRun } from '../../storage/runs.ts';
import { applyUnsavedStopReason } from '../../storage/unsaved-stop-reasons.ts';

const REFRESH_DELAY_MS = 250;
/** After new records are evaluated and rendered, the next full read is delayed by this multiple of the elapsed time. */
const THROTTLE_FACTOR = 6;
const WAKE_INTERVAL_MS = 1000;

const sleep = (durationMs: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, durationMs));

/** Reloads one stored run as the background worker appends records to it. */
export class RunWatcher {
  readonly runId = signal<string | null>(null);
  /** The run record without site data, which is inexpensive to read and render. */
  readonly run = signal<Run | null>(null);
  /**
   * The run with its site data. While the crawl is running, the refresh rate decreases as the rendering time increases.
   */
  readonly storedRun = signal<StoredRun | null>(null);
  /** True if the requested run is not stored. */
  readonly isMissing = signal(false);
  readonly error = signal<string | null>(null);
  readonly #channel = new BroadcastChannel(RUN_CHANNEL_NAME);
  readonly #wakeTimer = setInterval(() => this.#startBackgroundWorker(), WAKE_INTERVAL_MS);
  /** A URL whose host's latest run is being watched, or null if a specific run is being watched. */
  #siteUrl: string | null = null;
  readonly #seenRunIds = new Set<string>();
  #isStale = false;
  #isRefreshing = false;
  #throttledUntil = 0;

  constructor() {
    this.#channel.addEventListener('message', ({ data: runId }: MessageEvent<string>) => {
      if (runId === this.runId.peek()) void this.#refreshRun();
      else if (!this.#seenRunIds.has(runId)) void this.#selectLatestRun();
      this.#seenRunIds.add(runId);
    });
  }

  readonly reportError = (error: unknown): void => void (this.error.value = getErrorMessage(error));

  watchRun(runId: string): void {
    this.#siteUrl = null;
    this.#selectRun(runId);
  }

  /**
   * Watches the latest crawl that starts on or redirects to the host of `url`, and switches to any crawl that starts
   * later.
   */
  watchLatestRun(url: string): Promise<void> {
    this.#siteUrl = url;
    return this.#selectLatestRun();
  }

  close(): void {
    this.#channel.close();
    clearInterval(this.#wakeTimer);
  }

  #selectRun(runId: string): void {
    this.runId.value = runId;
    this.isMissing.value = false;
    void this.#refreshRun();
  }

  async #selectLatestRun(): Promise<void> {
    if (this.#siteUrl === null) return;
    try {
      const runs = await listRuns();
      // Read `#siteUrl` again, because `watchRun` may have been called during the `await`.
      const siteUrl = this.#siteUrl;
      const latestRun = siteUrl && runs.find((run) => run.settings.mode === 'crawl' && isRunForHost(run, siteUrl));
      if (latestRun && latestRun.id !== this.runId.peek()) this.#selectRun(latestRun.id);
    } catch (error) {
      this.reportError(error);
    }
  }

  /**
   * Sends a message that restarts a terminated background worker. The alarm alone would take up to 30 seconds to
   * restart it.
   */
  #startBackgroundWorker(): void {
    // Ignore the error if the worker terminates during the call; the next interval retries.
    if (this.run.peek()?.stopReason === null) sendCommand('wake', null).catch(() => {});
  }

  /**
   * Reloads the run until it is up to date. Reads are serialized, because each one appends to the `Site` of the
   * previous read.
   */
  async #refreshRun(): Promise<void> {
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    while (this.#isStale) {
      this.#isStale = false;
      await this.#loadRun().catch(this.reportError);
      await sleep(REFRESH_DELAY_MS);
    }
    this.#isRefreshing = false;
  }

  async #loadRun(): Promise<void> {
    const runId = this.runId.peek();
    if (runId === null) return;
    const record = await getRun(runId);
    const run = record && (await applyUnsavedStopReason(record));
    const previousStoredRun = this.storedRun.peek();
    if (run?.stopReason === null && previousStoredRun?.run.id === runId && performance.now() < this.#throttledUntil) {
      this.run.value = run;
      this.#isStale = true;
      return;
    }
    const loadedRun = await readRun(runId, previousStoredRun);
    const renderStartedAt = performance.now();
    batch(() => {
      this.storedRun.value = run && loadedRun ? { ...loadedRun, run } : null;
      this.run.value = run ?? null;
      if (run || runId !== this.runId.peek()) return;
      this.runId.value = null;
      this.isMissing.value = true;
    });
    // Components render, and therefore evaluate the records, before this timer fires.
    await sleep(0);
    this.#throttledUntil = performance.now() + (performance.now() - renderStartedAt) * THROTTLE_FACTOR;
  }
}
