import { signal } from '@preact/signals';
import { hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import { CHECK_SITEMAP_FILE_LIMIT } from '../../../../core/model/check-record.ts';
import { requiresCredentials } from '../../../../core/model/credentials.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import { isDerivedFromImport, type Run } from '../../../../core/model/run.ts';
import { createSettings } from '../../../../core/model/settings.ts';
import { Site } from '../../../../core/model/site.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import type { CheckEvent } from '../../../messages/protocol.ts';
import { hasHostPermission } from '../../../storage/host-permission.ts';
import { type CheckConnection, openCheckConnection } from '../../state/check-connection.ts';

/**
 * Returns a key that changes whenever the password or production origin of a staging run may have changed. Returns an
 * empty string for other runs.
 */
const getStagingKey = (run: Run | undefined): string =>
  run && (requiresCredentials(run.settings) || run.settings.productionOrigin)
    ? `${run.id} ${run.stopReason?.cause === 'needs-password'}`
    : '';

/**
 * Loads the site's robots.txt, start page and sitemaps through a page check that uses the staging settings of the
 * displayed run.
 */
export class LiveSiteLoader {
  /** The result of the latest robots.txt request, whether or not it succeeded. */
  readonly latestAttempt = signal<RobotsRecord | null>(null);
  /**
   * The site data of the latest check that received a robots.txt response. The wrapper object is replaced on each
   * update to notify subscribers.
   */
  readonly latestResult = signal<{ site: Site } | null>(null);
  readonly isBusy = signal(false);
  readonly isPermissionDenied = signal(false);
  /** True if the run uses Basic auth and the latest robots.txt request returned 401. */
  readonly needsPassword = signal(false);
  /** The message of an internal Crawlsight error, or null. */
  readonly error = signal<string | null>(null);
  readonly #url: string;
  readonly #loadRun: () => Promise<Run | undefined>;
  #stagingKey: string | undefined;
  #connection: CheckConnection | null = null;
  #maxSitemapFiles = CHECK_SITEMAP_FILE_LIMIT;

  constructor(url: string, loadRun: () => Promise<Run | undefined>) {
    this.#loadRun = loadRun;
    this.#url = url;
  }

  async fetchSite(): Promise<void> {
    if (this.isBusy.peek()) return;
    this.isBusy.value = true;
    this.error.value = null;
    this.isPermissionDenied.value = !(await hasHostPermission(new URL(this.#url)));
    if (this.isPermissionDenied.peek()) return this.#finishCheck();
    const run = await this.#loadRun();
    this.#stagingKey ??= getStagingKey(run);
    const isPublicOnly = run !== undefined && isDerivedFromImport(run);
    const { basicAuth = false, hasCustomHeaders, productionOrigin = null } = run?.settings ?? {};
    const settings = createSettings('check', this.#url, {
      basicAuth,
      hasCustomHeaders,
      productionOrigin: productionOrigin === getOrigin(this.#url) ? null : productionOrigin,
    });
    const site = new Site(settings);
    this.#connection = openCheckConnection(site, {
      isPublicOnly,
      onEvent: (event) => this.#handleEvent(event, site),
      onDisconnect: () => this.#finishCheck('The browser stopped Crawlsight’s background before it was done.'),
    });
  }

  /** Fetches the site again if the staging settings of `run` differ from those of the last fetch. */
  refreshSiteForRun(run: Run): void {
    const stagingKey = getStagingKey(run);
    if (this.#stagingKey === undefined || stagingKey === this.#stagingKey) return;
    this.#stagingKey = stagingKey;
    this.latestResult.value = null;
    void this.fetchSite();
  }

  fetchSiteWithMoreSitemaps(): Promise<void> {
    this.#maxSitemapFiles *= 5;
    return this.fetchSite();
  }

  #handleEvent(event: CheckEvent, site: Site): void {
    if (event.type === 'error') return this.#finishCheck(event.message);
    if (event.type === 'stage') {
      if (event.stage === 'done') return this.#finishCheck();
      return this.#connection?.postRequest({
        type: 'continue',
        botId: site.settings.botId,
        maxSitemapFiles: this.#maxSitemapFiles,
        canonical: null,
        storesAllSitemapEntries: true,
      });
    }
    const robotsRecord = site.robots.get(getOrigin(this.#url));
    if (!robotsRecord) return;
    // A 401 from a password-protected site gives no information about the robots.txt that the run fetched.
    const needsPassword = requiresCredentials(site.settings) && robotsRecord.status === 401;
    this.needsPassword.value = needsPassword;
    this.latestAttempt.value = needsPassword ? { ...robotsRecord, status: null } : robotsRecord;
    if (!needsPassword && hasSiteResponse(robotsRecord)) this.latestResult.value = { site };
  }

  #finishCheck(errorMessage: string | null = null): void {
    this.#connection?.close();
    this.#connection = null;
    this.error.value = errorMessage;
    this.isBusy.value = false;
  }
}
