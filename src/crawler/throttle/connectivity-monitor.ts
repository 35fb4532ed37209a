import type { SiteView } from '../../core/audit/site-view.ts';
import type { RequestFailureKind } from '../../core/http/request-failure.ts';
import type { CrawlWait } from '../../core/model/run.ts';
import { getOrigin } from '../../core/url/http-url.ts';
import type { Clock, HttpRequest, HttpResult } from '../ports.ts';

/** Failure kinds that a loss of connectivity can cause, even if the system does not report being offline. */
const CONNECTIVITY_FAILURE_KINDS: RequestFailureKind[] = ['offline', 'timeout', 'dns', 'refused', 'broken'];
const INITIAL_RETRY_DELAY_MS = 1000;
/** Long enough for a Wi-Fi network change or a server restart. */
const RECONNECT_TIMEOUT_MS = 15_000;

/** `back` means that the network was observed to be down and has recovered. */
type NetworkState = 'gone' | 'up' | 'back';

export interface ConnectivityMonitorOptions {
  view: SiteView;
  clock: Clock;
  /** Sends one request under the crawl's rate limit. */
  sendRequest: (request: HttpRequest) => Promise<HttpResult>;
  onWait: (wait: CrawlWait) => void;
}

/**
 * Distinguishes site failures from a loss of connectivity. The network counts as down if a previously reachable
 * robots.txt also fails.
 */
export class ConnectivityMonitor {
  readonly #options: ConnectivityMonitorOptions;
  /** Concurrent failed requests share one connectivity check. */
  readonly #pendingChecks = new Map<string, Promise<NetworkState>>();

  constructor(options: ConnectivityMonitorOptions) {
    this.#options = options;
  }

  /**
   * Returns the network state after a failure of `kind`, waiting up to `RECONNECT_TIMEOUT_MS` for recovery. Returns
   * null if the failure gives no evidence about connectivity.
   */
  async checkConnectivity(request: HttpRequest, kind: RequestFailureKind): Promise<NetworkState | null> {
    if (!CONNECTIVITY_FAILURE_KINDS.includes(kind)) return null;
    const probeOrigins = this.#getProbeOrigins(request.url);
    if (probeOrigins.length === 0) return kind === 'offline' ? 'gone' : null;
    const key = probeOrigins.join(' ');
    return this.#pendingChecks.getOrInsertComputed(key, () =>
      this.#waitForConnectivity(probeOrigins, request).finally(() => this.#pendingChecks.delete(key)),
    );
  }

  #getProbeOrigins(url: string): string[] {
    const { site, resolvedStartUrl } = this.#options.view;
    const hasServerResponded = (origin: string): boolean => Boolean(site.robots.get(origin)?.status);
    const origins = new Set([url, resolvedStartUrl].map(getOrigin));
    // In list mode, also probe another origin, so that one unreachable host does not stop the rows of other hosts.
    const otherOrigin =
      site.settings.mode === 'list' &&
      site.robots.keys().find((origin) => origin !== getOrigin(url) && hasServerResponded(origin));
    if (otherOrigin) origins.add(otherOrigin);
    return [...origins].filter(hasServerResponded);
  }

  async #waitForConnectivity(probeOrigins: string[], request: HttpRequest): Promise<NetworkState> {
    const { clock, sendRequest, onWait } = this.#options;
    const deadline = clock.now() + RECONNECT_TIMEOUT_MS;
    for (let retryDelayMs = INITIAL_RETRY_DELAY_MS; ; retryDelayMs *= 2) {
      for (const origin of probeOrigins) {
        const result = await sendRequest({ ...request, url: `${origin}/robots.txt`, getMaxBodyBytes: () => 0 });
        if ('failure' in result && CONNECTIVITY_FAILURE_KINDS.includes(result.failure.kind)) continue;
        return retryDelayMs === INITIAL_RETRY_DELAY_MS ? 'up' : 'back';
      }
      const retryAt = Math.min(clock.now() + retryDelayMs, deadline);
      if (retryAt <= clock.now()) return 'gone';
      onWait({ cause: 'network', until: deadline });
      await clock.sleep(retryAt - clock.now(), request.signal);
    }
  }
}
