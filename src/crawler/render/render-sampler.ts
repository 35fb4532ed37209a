import type { PageRecord } from '../../core/model/page-record.ts';
import { getRenderedRecord, hasChangedSignals } from '../../core/model/rendered-page.ts';
import type { Site } from '../../core/model/site.ts';
import { getOrigin, getPathAndQuery, removeQuery } from '../../core/url/http-url.ts';
import { isAppShell } from '../../core/verdict/app-shell.ts';
import { findNotFoundNotice } from '../../core/verdict/not-found-notice.ts';

const INITIAL_PAGE_COUNT = 200;
const PAGES_PER_NEW_TEMPLATE = 3;
const SAMPLE_INTERVAL = 10;
/** Rendering has changed a page's content if it multiplies its text length by this factor. */
const TEXT_GROWTH_FACTOR = 2;

/** Returns a key that is equal for pages with the same scripts and the same path shape. */
function getTemplateKey({ url, html }: PageRecord): string {
  const [, ...segments] = getPathAndQuery(removeQuery(url)).replace(/\/$/, '').split('/');
  const section = segments.length > 1 ? segments[0]!.replace(/\d+/g, '0') : '';
  const resourceUrls = html!.resourceUrls.map(removeQuery).sort();
  return [getOrigin(url), section, segments.length, html!.scriptCount, ...resourceUrls].join(' ');
}

/** Selects by a hash of `url`, so that a resumed or repeated crawl renders the same pages. */
function isInSample(url: string): boolean {
  let hash = 0x811c9dc5;
  for (let index = 0; index < url.length; index++) hash = Math.imul(hash ^ url.charCodeAt(index), 0x01000193);
  return (hash >>> 8) % SAMPLE_INTERVAL === 0;
}

function hasRenderingEffect(record: PageRecord): boolean {
  const { html } = getRenderedRecord(record);
  return (
    hasChangedSignals(record) ||
    record.rendering!.addedLinkCount > 0 ||
    html!.textLength > TEXT_GROWTH_FACTOR * record.html!.textLength ||
    findNotFoundNotice(record.url, html) !== findNotFoundNotice(record.url, record.html)
  );
}

/** Selects the pages that a run renders. It is rebuilt from the site's records when a run resumes. */
export class RenderSampler {
  readonly #site: Site;
  readonly #renderCountByTemplate = new Map<string, number>();
  readonly #affectedTemplates = new Set<string>();
  #renderCount = 0;

  constructor(site: Site) {
    this.#site = site;
    for (const record of site.pages.values()) {
      if (!record.rendering) continue;
      this.recordStart(record);
      this.recordResult(record);
    }
  }

  /** Returns true if `record`, a page with scripts, should be rendered. */
  isSelected(record: PageRecord): boolean {
    if (this.#site.settings.render === 'always' || this.#renderCount < INITIAL_PAGE_COUNT) return true;
    if (isAppShell(record.html, record.linkCount) || record.html!.textLength === 0) return true;
    const templateKey = getTemplateKey(record);
    return (
      this.#affectedTemplates.has(templateKey) ||
      (this.#renderCountByTemplate.get(templateKey) ?? 0) < PAGES_PER_NEW_TEMPLATE ||
      isInSample(record.url)
    );
  }

  recordStart(record: PageRecord): void {
    const templateKey = getTemplateKey(record);
    this.#renderCount++;
    this.#renderCountByTemplate.set(templateKey, (this.#renderCountByTemplate.get(templateKey) ?? 0) + 1);
  }

  recordResult(record: PageRecord): void {
    if (record.rendering?.html && hasRenderingEffect(record)) this.#affectedTemplates.add(getTemplateKey(record));
  }
}
