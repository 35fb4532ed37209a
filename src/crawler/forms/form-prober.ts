import { auditSite } from '../../core/audit/audit.ts';
import { FormProbePlanner, type NextSubmission } from '../../core/audit/probe/form-probe-planner.ts';
import { createLinkNormalizer, extractProbeContent, type FormQuery } from '../../core/audit/probe/probe-content.ts';
import { replayProbes } from '../../core/audit/probe/replay.ts';
import { extractKeywords } from '../../core/audit/probe/word-segmentation.ts';
import { evaluateFormOnPage, getSiteForms } from '../../core/audit/site-forms.ts';
import { isRedirect, isSuccess } from '../../core/http/status-codes.ts';
import type { ProbeIncompleteReason, ProbeStart, ProbeSubmission } from '../../core/model/probe-steps.ts';
import { getRenderedRecord, selectBySource } from '../../core/model/rendered-page.ts';
import { getFormKey } from '../../core/parsers/forms/form-key.ts';
import type { FormRecord } from '../../core/parsers/forms/form-record.ts';
import type { HtmlLink } from '../../core/parsers/html/html-record.ts';
import type { Verdict } from '../../core/verdict/verdict.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import type { FetchedPage } from '../fetch/parse-page-response.ts';
import type { CrawlSession } from '../jobs/crawl-session.ts';

const MAX_SEED_KEYWORDS = 200;
const MAX_SUBMISSION_REDIRECTS = 3;
/** Status codes that some sites return for a query that has no results or is too short. */
const EMPTY_RESULT_STATUSES = new Set([400, 404, 410, 422]);

/** A queued form, with the URL of a page that contains it. */
interface QueuedForm {
  key: string;
  pageUrl: string;
  isTooDeep: boolean;
}

/** Submits a crawl's eligible forms sequentially, in round-robin order, within the submission budget. */
export class FormProber {
  readonly #session: CrawlSession;
  readonly #probes: Map<string, FormProbePlanner | null>;
  /** The FIFO queue of forms that may have further submissions. */
  #queue: QueuedForm[] = [];
  readonly #enqueuedKeys = new Set<string>();

  constructor(session: CrawlSession) {
    this.#session = session;
    this.#probes = replayProbes(session.site.probeSteps);
  }

  get remainingSubmissionCount(): number {
    const { settings, submissionCount } = this.#session.site;
    return Math.max(0, (settings.probe?.maxSubmissions ?? 0) - submissionCount);
  }

  /** Sends the next submission and returns its record, or null if none remains. */
  async submitNextForm(): Promise<ProbeSubmission | null> {
    while (this.#queue.length > 0 || this.#enqueueEligibleForms()) {
      const queuedForm = this.#queue.shift()!;
      const { key, pageUrl, isTooDeep } = queuedForm;
      const limitReason = isTooDeep ? 'too-deep' : this.remainingSubmissionCount === 0 ? 'submissions' : null;
      if (!limitReason && !this.#probes.has(key)) await this.#startProbe(key, pageUrl);
      const probe = this.#probes.get(key);
      const nextSubmission = probe?.getNextSubmission((url) => this.#canRequestUrl(url));
      if (probe && nextSubmission && !limitReason) {
        this.#queue.push(queuedForm);
        return this.#submitForm(key, probe, nextSubmission);
      }
      await this.#endProbe(
        key,
        nextSubmission || probe === undefined ? limitReason : probe?.hasReachedFailureLimit ? 'form-errors' : null,
      );
    }
    return null;
  }

  async #endProbe(key: string, incompleteReason: ProbeIncompleteReason | null): Promise<void> {
    const { site, batchWriter } = this.#session;
    const lastStep = site.probeSteps.findLast((step) => step.key === key);
    if (lastStep?.kind === 'ending' && lastStep.incompleteReason === incompleteReason) return;
    batchWriter.addProbeStep({ kind: 'ending', key, incompleteReason });
    await batchWriter.commit();
  }

  #enqueueEligibleForms(): boolean {
    const { site, view } = this.#session;
    const { probe, maxDepth } = site.settings;
    const audit = auditSite(site, view.bot, view.robotsDraft);
    for (const { form, action, reason, pageUrls } of getSiteForms(audit)) {
      const key = getFormKey(form);
      const isSelected = probe!.formKey === null ? view.isInScope(action) : probe!.formKey === key;
      if (reason !== 'eligible' || !isSelected || this.#enqueuedKeys.has(key)) continue;
      const pageUrl = pageUrls.find((url) => this.#canRequestUrl(url));
      if (!pageUrl) continue;
      this.#enqueuedKeys.add(key);
      // A submission adds one click to the depth.
      this.#queue.push({
        key,
        pageUrl,
        isTooDeep: maxDepth !== null && (audit.findPageByUrl(pageUrl)!.depth ?? maxDepth) >= maxDepth,
      });
    }
    return this.#queue.length > 0;
  }

  #canRequestUrl(url: string): boolean {
    const { view } = this.#session;
    return view.isOnSite(url) && view.canFetch(url);
  }

  #evaluatePage({ record }: FetchedPage): Verdict {
    return this.#session.view.evaluateRecord(record);
  }

  #getFollowedLinks(page: FetchedPage): HtmlLink[] {
    const { view } = this.#session;
    return this.#evaluatePage(page).followsLinks
      ? page.links.filter(({ url, flags }) => flags === 0 && view.isOnSite(url))
      : [];
  }

  /**
   * Starts the probe of form `key`. Fetches its page at `url` again, because the crawl does not keep page text in
   * memory.
   */
  async #startProbe(key: string, url: string): Promise<void> {
    const session = this.#session;
    const { site, view, fetcher, batchWriter } = session;
    const page = await session.fetchPage(url);
    const matchingForm = getRenderedRecord(page.record).html?.forms.find((form) => getFormKey(form) === key);
    if (matchingForm?.action) await fetcher.loadRobots(matchingForm.action);
    const form =
      matchingForm && evaluateFormOnPage(view, this.#evaluatePage(page), matchingForm).reason === 'eligible'
        ? matchingForm
        : null;
    // Prefer long text blocks, which are usually main content. Short ones are usually navigation.
    const blocks = selectBySource(page.blocks, true);
    const passages = blocks
      .map(({ text }) => text.slice(0, 1000))
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_SEED_KEYWORDS);
    const titles = site.pages
      .values()
      .take(MAX_SEED_KEYWORDS)
      .map(({ html }) => html?.h1 ?? html?.title ?? '');
    const occurrencesByWord = Map.groupBy([...passages, ...titles].flatMap(extractKeywords), (word) => word);
    const rankedWords = [...occurrencesByWord].sort(
      ([a, occurrencesA], [b, occurrencesB]) =>
        b.length * Math.sqrt(occurrencesB.length) - a.length * Math.sqrt(occurrencesA.length),
    );
    const content = form
      ? extractProbeContent(this.#getFollowedLinks(page), blocks, { form, overrides: {} })
      : { links: [], texts: [] };
    const probeStart: ProbeStart = {
      kind: 'opening',
      key,
      pageUrl: url,
      form,
      ...content,
      seedKeywords: rankedWords.slice(0, MAX_SEED_KEYWORDS).map(([word]) => word),
      startedAt: page.record.fetchedAt,
    };
    this.#probes.set(key, form && new FormProbePlanner(probeStart, form));
    batchWriter.addProbeStep(probeStart);
    await batchWriter.commit();
  }

  async #submitForm(
    key: string,
    probe: FormProbePlanner,
    { url, overrides }: NextSubmission,
  ): Promise<ProbeSubmission> {
    const { site, batchWriter } = this.#session;
    const hops = await this.#fetchRedirectChain(url);
    const finalPage = hops.at(-1)!;
    const submittedInput: FormQuery = { form: probe.form, overrides };
    const links = this.#getFollowedLinks(finalPage);
    const stripSubmittedValues = createLinkNormalizer(submittedInput);
    const { status, location, html, challenge } = finalPage.record;
    const submission: ProbeSubmission = {
      kind: 'submission',
      key,
      url,
      overrides,
      isSuccessful:
        !challenge &&
        ((isSuccess(status) && html !== null) ||
          EMPTY_RESULT_STATUSES.has(status ?? 0) ||
          (isRedirect(status) && location !== null)),
      isIndexable: this.#evaluatePage(hops[0]!).index === 'yes',
      ...extractProbeContent(links, selectBySource(finalPage.blocks, true), submittedInput),
      newLinks: links.flatMap((link) =>
        site.getUrlId(link.url) === undefined ? (stripSubmittedValues(link.url) ?? []) : [],
      ),
      dependentOptions: getNewFieldOptions(probe, key, finalPage),
      storedUrls: [],
    };
    const newPages =
      probe.recordSubmission(submission).outcome === 'new'
        ? hops.filter(({ record }) => !site.isFetched(record.url))
        : [];
    submission.storedUrls = newPages.map(({ record }) => record.url);
    for (const page of newPages) batchWriter.addPage(page);
    batchWriter.addProbeStep(submission);
    await batchWriter.commit();
    return submission;
  }

  async #fetchRedirectChain(submissionUrl: string): Promise<FetchedPage[]> {
    const session = this.#session;
    const hops: FetchedPage[] = [];
    const fetchHop = async (url: string, hopIndex: number): Promise<string | null | undefined> => {
      if (hopIndex > 0) {
        if (session.site.isFetched(url) || !session.view.isOnSite(url)) return null;
        await session.fetcher.loadRobots(url);
        if (!this.#canRequestUrl(url)) return null;
      }
      const page = await session.fetchPage(url);
      hops.push(page);
      return this.#evaluatePage(page).evidence.redirect?.targetUrl;
    };
    await followRedirects(submissionUrl, fetchHop, MAX_SUBMISSION_REDIRECTS);
    return hops;
  }
}

function getNewFieldOptions(
  probe: FormProbePlanner,
  key: string,
  { record }: FetchedPage,
): ProbeSubmission['dependentOptions'] {
  const getOptionValues = (form: FormRecord | undefined, name: string): string[] =>
    form?.fields
      .flatMap((field) => (field.name === name && !field.disabled ? (field.options ?? []) : []))
      .map(({ value }) => value) ?? [];
  const resultForm = getRenderedRecord(record).html?.forms.find((form) => getFormKey(form) === key);
  const newOptions = (resultForm?.fields ?? []).map(({ name }) => {
    const knownValues = new Set(getOptionValues(probe.form, name));
    return [
      name,
      getOptionValues(resultForm, name).filter((value) => value !== '' && !knownValues.has(value)),
    ] as const;
  });
  return Object.fromEntries(newOptions.filter(([, values]) => values.length > 0));
}
