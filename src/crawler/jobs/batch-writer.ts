import type { ProbeStep } from '../../core/model/probe-steps.ts';
import type { RobotsRecord } from '../../core/model/robots-record.ts';
import type { Run } from '../../core/model/run.ts';
import type { SiteCheckRecord } from '../../core/model/site-check-record.ts';
import { createEmptyBatch, type RecordBatch, type ResolvedStart, type Site } from '../../core/model/site.ts';
import type { SitemapRecord } from '../../core/model/sitemap-record.ts';
import { UrlSet } from '../../core/url/url-identity.ts';
import type { FetchedPage } from '../fetch/parse-page-response.ts';
import type { Store } from '../ports.ts';

/**
 * Adds records to a site and commits them in batches. The frontier is derived from the records instead of stored, so
 * that pages, links and the frontier are always consistent.
 */
export class BatchWriter {
  readonly #run: Run;
  readonly #site: Site;
  readonly #store: Store;
  readonly #onBeforeCommit: () => void;
  /** The number of pages committed to the store. */
  storedPageCount: number;
  #batch: RecordBatch | null = null;
  #storedUrlCount: number;
  #storedAnchorCount: number;
  #lastCommit: Promise<void> = Promise.resolve();
  #nextCommit: Promise<void> | null = null;

  /** `onBeforeCommit` must update the run record before each commit. */
  constructor(run: Run, site: Site, store: Store, onBeforeCommit: () => void) {
    this.#run = run;
    this.#site = site;
    this.#store = store;
    this.#onBeforeCommit = onBeforeCommit;
    this.#storedUrlCount = site.urls.length;
    this.#storedAnchorCount = site.anchorTexts.entries.length;
    this.storedPageCount = site.pages.size;
  }

  get #pendingBatch(): RecordBatch {
    return (this.#batch ??= createEmptyBatch());
  }

  addRobots(record: RobotsRecord): void {
    this.#site.robots.set(record.origin, record);
    this.#pendingBatch.robots.push(record);
  }

  addSitemap(record: SitemapRecord): void {
    this.#site.sitemaps.set(record.url, record);
    this.#pendingBatch.sitemaps.push(record);
  }

  addPage({ record, links, text }: FetchedPage): void {
    const packedLinks = this.#site.packLinks(links);
    const droppedLinkCount = links.length - packedLinks.length / 2;
    const anchorIds = this.#site.packAnchorTexts(links);
    const id = this.#site.addPage(record, packedLinks, anchorIds);
    if (text) this.#pendingBatch.texts.push([id, text]);
    this.#site.droppedLinkCount += droppedLinkCount;
    this.#pendingBatch.pages.push(record);
    this.#pendingBatch.links.push(packedLinks);
    (this.#pendingBatch.anchorIds ??= []).push(anchorIds);
    this.#pendingBatch.droppedLinkCount += droppedLinkCount;
  }

  addSeedUrls(urls: string[]): void {
    const list = Array.from(new UrlSet(urls), (url) => ({
      url: this.#site.getStoredUrlVariant(url),
      expectedUrl: null,
    }));
    this.#site.applyBatch({ ...createEmptyBatch(), list });
    this.#pendingBatch.list = this.#pendingBatch.list.concat(list);
  }

  addProbeStep(step: ProbeStep): void {
    this.#site.addProbeStep(step);
    this.#pendingBatch.probeSteps.push(step);
  }

  addSiteCheck(record: SiteCheckRecord): void {
    this.#site.siteChecks.push(record);
    (this.#pendingBatch.siteChecks ??= []).push(record);
  }

  addTrapUrl(id: number, trapPattern: string): void {
    this.#site.trapPatterns.set(id, trapPattern);
    this.#pendingBatch.trapPatterns.push([id, trapPattern]);
  }

  setResolvedStart(resolvedStart: ResolvedStart): void {
    this.#pendingBatch.resolvedStart = this.#site.resolvedStart = resolvedStart;
    this.#run.resolvedStartUrl = resolvedStart.url;
  }

  /**
   * Resolves when all records added so far are stored. Records added during a commit are batched into the next one.
   * After a failure every commit rejects, because a later batch would refer to URLs that were never stored.
   */
  commit(): Promise<void> {
    return (this.#nextCommit ??= this.#lastCommit =
      this.#lastCommit.then(async () => {
        this.#nextCommit = null;
        this.#onBeforeCommit();
        const { urls } = this.#site;
        if (urls.length > this.#storedUrlCount) this.#pendingBatch.urls = urls.slice(this.#storedUrlCount);
        const { entries } = this.#site.anchorTexts;
        if (entries.length > this.#storedAnchorCount)
          this.#pendingBatch.anchorTexts = entries.slice(this.#storedAnchorCount);
        this.#storedAnchorCount = entries.length;
        const batch = this.#batch;
        this.#batch = null;
        this.#storedUrlCount = urls.length;
        const pageCount = this.#site.pages.size;
        await this.#store.commit(this.#run, batch);
        this.storedPageCount = pageCount;
      }));
  }
}
