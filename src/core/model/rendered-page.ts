import { getFormKey } from '../parsers/forms/form-key.ts';
import type { DocumentSource, HtmlRecord, SourceTag } from '../parsers/html/html-record.ts';
import { normalizeUrlEscapes } from '../url/url-identity.ts';
import type { PageRecord } from './page-record.ts';

/** Returns the links or text blocks that a bot gets. A bot that renders reads text after rendering only. */
export const selectBySource = <Item extends { source?: DocumentSource }>(items: Item[], isRendered: boolean): Item[] =>
  items.filter(({ source }) => source !== (isRendered ? 'raw' : 'rendered'));

/** Returns the items of `renderedItems` whose key is not in `rawItems`. */
function findAddedItems<Item>(rawItems: Item[], renderedItems: Item[], getKey: (item: Item) => string): Item[] {
  const rawKeys = new Set(rawItems.map(getKey));
  return renderedItems.filter((item) => !rawKeys.has(getKey(item)));
}

const getUrlKey = (url: string | null): string => (url === null ? '' : normalizeUrlEscapes(url));

/** Returns the indexing tags that are in `rendered` and not in `raw`. */
const findAddedTags = (
  raw: HtmlRecord,
  rendered: HtmlRecord,
): Pick<HtmlRecord, 'metaTags' | 'canonicals' | 'refreshes' | 'alternates'> => ({
  metaTags: findAddedItems(raw.metaTags, rendered.metaTags, ({ name, content }) => `${name} ${content}`),
  canonicals: findAddedItems(raw.canonicals, rendered.canonicals, ({ url, inHead }) => `${getUrlKey(url)} ${inHead}`),
  refreshes: findAddedItems(raw.refreshes, rendered.refreshes, ({ url }) => getUrlKey(url)),
  alternates: findAddedItems(
    raw.alternates,
    rendered.alternates,
    ({ hreflang, url }) => `${hreflang} ${getUrlKey(url)}`,
  ),
});

/** A bot's size limit applies to the response, so it does not apply to a position in the DOM. */
const clearOffset = <Tag extends Pick<SourceTag, 'offset'>>(tag: Tag): Tag => ({ ...tag, offset: 0 });

/**
 * Combines both readings of a page. Google reads robots tags and canonicals before and after rendering, so a script
 * cannot remove one. Content comes from the DOM, and facts about the source text from the raw HTML.
 */
function mergeHtmlRecords(raw: HtmlRecord, rendered: HtmlRecord): HtmlRecord {
  const addedTags = findAddedTags(raw, rendered);
  return {
    ...rendered,
    charset: raw.charset,
    curlyQuotedTags: raw.curlyQuotedTags,
    headEndedBy: raw.headEndedBy,
    resourceUrls: raw.resourceUrls,
    scriptCount: raw.scriptCount,
    metaTags: [...raw.metaTags, ...addedTags.metaTags.map(clearOffset)],
    canonicals: [...raw.canonicals, ...addedTags.canonicals.map(clearOffset)],
    refreshes: [...raw.refreshes, ...addedTags.refreshes.map(clearOffset)],
    forms: [...raw.forms, ...findAddedItems(raw.forms, rendered.forms, getFormKey)],
  };
}

const renderedRecordCache = new WeakMap<PageRecord, PageRecord>();

/** Returns `record` with `html` and `linkCount` as a bot gets them after rendering, or `record` if it has no DOM. */
export function getRenderedRecord(record: PageRecord): PageRecord {
  const { html, rendering } = record;
  if (!html || !rendering?.html) return record;
  return renderedRecordCache.getOrInsertComputed(record, () => ({
    ...record,
    html: mergeHtmlRecords(html, rendering.html!),
    linkCount: record.linkCount + rendering.addedLinkCount,
  }));
}

/** Returns true if rendering added or changed a redirect, an indexing tag or the title. */
export function hasChangedSignals({ html, rendering }: PageRecord): boolean {
  if (!html || !rendering?.html) return false;
  return (
    rendering.redirectUrl !== null ||
    rendering.html.title !== html.title ||
    Object.values(findAddedTags(html, rendering.html)).some((tags) => tags.length > 0)
  );
}
