import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { DraftComparison } from '../../../../core/compare/draft/draft-comparer.ts';
import type { DiffRow } from '../../../../core/compare/draft/line-diff.ts';
import { getLiveRobotsText, hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import { parsePastedUrls } from '../../../../core/formats/url-list/pasted-urls.ts';
import { isSuccess } from '../../../../core/http/status-codes.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import type { Site } from '../../../../core/model/site.ts';
import { getSitemapUrls } from '../../../../core/model/sitemap-membership.ts';
import { UrlSet } from '../../../../core/url/url-identity.ts';
import type { Diagnostic } from '../../../../core/verdict/robots-diagnostics/diagnostic.ts';
import { getRun } from '../../../storage/runs.ts';
import type { ReportState } from '../report-state.ts';
import { LiveSiteLoader } from './live-site-loader.ts';
import type { TesterWorkerRequest, TesterWorkerResponse } from './tester-messages.ts';

/**
 * The state of the comparison between the draft and the live robots.txt. Computations that scale with the file size or
 * URL count run in a worker.
 */
export class RobotsTesterState {
  readonly report: ReportState;
  readonly siteLoader: LiveSiteLoader;
  readonly diagnostics = signal<Diagnostic[]>([]);
  readonly diff = signal<DiffRow[]>([]);
  /** The latest comparison, with the URLs and the bot ID for which it was computed. */
  readonly comparison = signal<(DraftComparison & { urls: string[]; botId: string }) | null>(null);
  /** True if `comparison` was computed for a previous version of the draft. */
  readonly isStale = signal(true);
  readonly error = signal<string | null>(null);
  /** The line to which the editor should scroll. */
  readonly requestedLine = signal<{ line: number } | null>(null);

  /**
   * The record that the draft is compared with: the latest fetch that received a response, otherwise the crawl's stored
   * record, otherwise the failed attempt.
   */
  readonly liveRobots: ReadonlySignal<RobotsRecord | null> = computed(() => {
    const { origin, storedRun } = this.report;
    const { latestResult, latestAttempt, isBusy } = this.siteLoader;
    const fetchedRecord = latestResult.value?.site.robots.get(origin);
    if (fetchedRecord || (isBusy.value && !latestAttempt.value)) return fetchedRecord ?? null;
    const storedRecord = storedRun.value?.site.robots.get(origin);
    return storedRecord && !storedRecord.isDraft && hasSiteResponse(storedRecord) ? storedRecord : latestAttempt.value;
  });
  /** The text of the live robots.txt, or null if no response has been received. */
  readonly liveText = computed(() =>
    this.liveRobots.value && hasSiteResponse(this.liveRobots.value) ? getLiveRobotsText(this.liveRobots.value) : null,
  );
  readonly text = computed(() => this.report.draft.value?.text ?? this.liveText.value ?? '');
  readonly pastedUrls = computed(() => parsePastedUrls(this.report.pastedText.value, this.report.origin));
  readonly #sites = computed(() =>
    [this.siteLoader.latestResult.value, this.report.storedRun.value].flatMap((source) => source?.site ?? []),
  );
  readonly sitemapUrls = computed(() => this.#collectSameOriginUrls((site) => getSitemapUrls(site).keys()));
  readonly discoveredUrls = computed(() => this.#collectSameOriginUrls((site) => site.urls));
  readonly urls = computed(() => [
    ...new UrlSet([...this.pastedUrls.value.urls, ...this.sitemapUrls.value, ...this.discoveredUrls.value]),
  ]);

  #jobId = 0;

  constructor(report: ReportState) {
    this.report = report;
    this.siteLoader = new LiveSiteLoader(report.siteUrl, async () => {
      const runId = report.runId.peek();
      // Ignore storage read errors, which the report already displays.
      return runId ? await getRun(runId).catch(() => undefined) : undefined;
    });
    void this.siteLoader.fetchSite();
  }

  /**
   * Starts the worker and updates the results on every change. Returns a function that stops the updates and terminates
   * the worker.
   */
  startWorker(): () => void {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const postRequest = (request: TesterWorkerRequest): void => worker.postMessage(request);
    worker.addEventListener('message', ({ data }: MessageEvent<TesterWorkerResponse>) =>
      batch(() => this.#handleResponse(data)),
    );
    worker.addEventListener('error', ({ message }) => (this.error.value = message || 'Its worker did not start.'));
    let lastSent: { urls?: string[]; liveRobots?: RobotsRecord } = {};
    const stopPostingJobs = effect(() => {
      const [urls, liveRobots] = [this.urls.value, this.liveRobots.value];
      if (!liveRobots) return;
      if (urls !== lastSent.urls) postRequest({ type: 'urls', urls });
      if (liveRobots !== lastSent.liveRobots) postRequest({ type: 'live', liveRobots });
      lastSent = { urls, liveRobots };
      postRequest({
        type: 'job',
        id: ++this.#jobId,
        draft: this.report.draft.value?.text ?? null,
        botId: this.report.bot.value.id,
      });
      this.isStale.value = true;
    });
    const stopRefreshing = effect(() => {
      const run = this.report.run.value;
      if (run && !this.siteLoader.isBusy.value) this.siteLoader.refreshSiteForRun(run);
    });
    return () => {
      stopRefreshing();
      stopPostingJobs();
      worker.terminate();
    };
  }

  setDraftText(text: string): void {
    const liveRobotsText = this.liveText.peek();
    const { base } = this.report.draft.peek() ?? { base: liveRobotsText };
    // Discard a matching draft only if the live file returned 2xx, because an empty file is not equivalent to a server
    // error.
    const isUnchanged = text === liveRobotsText && isSuccess(this.liveRobots.peek()?.status ?? 0);
    this.report.updateTesterData({ draft: isUnchanged ? null : { text, base } });
  }

  #collectSameOriginUrls(getUrls: (site: Site) => Iterable<string>): Set<string> {
    const prefix = `${this.report.origin}/`;
    const sameOriginUrls = new Set<string>();
    for (const site of this.#sites.value)
      for (const url of getUrls(site)) if (url.startsWith(prefix)) sameOriginUrls.add(url);
    return sameOriginUrls;
  }

  #handleResponse(response: TesterWorkerResponse): void {
    if (response.id !== this.#jobId) return;
    if (response.type === 'problems') this.diagnostics.value = response.diagnostics;
    else if (response.type === 'diff') this.diff.value = response.diff;
    else {
      this.comparison.value = { ...response.comparison, urls: this.urls.peek(), botId: this.report.bot.peek().id };
      this.isStale.value = false;
      this.error.value = null;
    }
  }
}

export interface RobotsTesterProps {
  tester: RobotsTesterState;
}
