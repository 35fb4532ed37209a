import { isSuccess } from '../http/status-codes.ts';
import { traceRedirects } from '../http/trace-redirects.ts';
import type { PageRecord } from '../model/page-record.ts';
import type { Site } from '../model/site.ts';
import { getOrigin } from '../url/http-url.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import { getDirectiveSourceKeys } from '../verdict/directives.ts';

/** Applies `settings.ignoreNoindex` for one bot: finds the start page, and ignores its noindex and nofollow. */
export class StagingDirectives {
  readonly #site: Site;
  readonly #bot: BotProfile;
  readonly #botsByStartRecord = new WeakMap<PageRecord, BotProfile>();
  /** The start page of a list, valid while the site has `pageCount` pages. */
  #listStart: { pageCount: number; url: string | undefined } | undefined;

  constructor(site: Site, bot: BotProfile) {
    this.#site = site;
    this.#bot = bot;
  }

  /** Returns the profile that `record` is evaluated with. `isOnSite` is false for a page of another site. */
  getBotForRecord(record: PageRecord, isOnSite: boolean): BotProfile {
    const { settings, resolvedStart } = this.#site;
    // Until the start URL is resolved, a crawl fetches only its redirect hops, and the last of them is the start page.
    const isResolvingStart = settings.mode !== 'list' && !resolvedStart;
    if (!isResolvingStart && !isOnSite) return this.#bot;
    const startRecord = isResolvingStart ? record : this.#findRecord(resolvedStart?.url ?? this.#findListStartUrl());
    if (!startRecord) return this.#bot;
    return this.#botsByStartRecord.getOrInsertComputed(startRecord, () => ({
      ...this.#bot,
      directives: { ...this.#bot.directives, ignoredSourceKeys: getDirectiveSourceKeys(startRecord) },
    }));
  }

  #findRecord(url: string | undefined): PageRecord | undefined {
    return url === undefined ? undefined : this.#site.pages.get(this.#site.getUrlId(url) ?? -1);
  }

  /** Returns the final URL of the first row that ends in a 2xx HTML page on the staging origin. */
  #findListStartUrl(): string | undefined {
    const { list, pages, settings } = this.#site;
    if (this.#listStart?.pageCount === pages.size) return this.#listStart.url;
    const stagingOrigin = getOrigin(settings.startUrl);
    const url = list
      .values()
      .map((row) => traceRedirects(row.url, (hopUrl) => this.#findRecord(hopUrl)?.location).at(-1)!)
      .find((finalUrl) => {
        const record = this.#findRecord(finalUrl);
        return record?.html && isSuccess(record.status) && !record.challenge && getOrigin(finalUrl) === stagingOrigin;
      });
    this.#listStart = { pageCount: pages.size, url };
    return url;
  }
}
