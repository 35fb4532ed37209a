import { collapseWhitespace } from './body-text-collector.ts';
import type { ByteOffsetMapper } from './byte-offsets.ts';
import { HTML_LIMITS } from './html-limits.ts';
import type { AlternateTag, CanonicalTag, HtmlRecord, SourceTag } from './html-record.ts';
import { CANONICAL_QUALIFIERS, isAbsoluteHttpUrl, parseRelKeywords } from './link-relations.ts';
import { parseRefresh } from './refresh.ts';
import { CRAWLER_NAME_PATTERN, RobotsMetaCollector } from './robots-meta-collector.ts';
import type { StartTag } from './start-tag.ts';
import type { UrlResolver } from './url-resolver.ts';

type Metadata = Pick<
  HtmlRecord,
  | 'lang'
  | 'title'
  | 'description'
  | 'metaTags'
  | 'canonicals'
  | 'alternates'
  | 'refreshes'
  | 'curlyQuotedTags'
  | 'resourceUrls'
  | 'scriptCount'
  | 'generators'
>;

/** Matches a leading curly quote. The last alternative is a UTF-8 curly quote decoded as windows-1252. */
const CURLY_QUOTE_PATTERN = /^\s*(?:[“”„‟‘’‚″«»]|â€)/;
const EXECUTABLE_SCRIPT_TYPE_PATTERN =
  /^(?:|module|(?:text|application)\/(?:x-)?(?:java|ecma)script|text\/(?:javascript1\.[0-5]|jscript|livescript))$/i;

const collapseAndTruncate = (text: string): string => collapseWhitespace(text).slice(0, HTML_LIMITS.maxTextLength);

function appendWithinLimit<T>(list: T[], item: T, limit: number): void {
  if (list.length < limit) list.push(item);
}

/**
 * Collects the data of `<html>`, `<title>`, `<base>`, `<meta>`, `<link>` and `<script>`. URLs are resolved in
 * `buildMetadata`.
 */
export class MetadataCollector {
  baseHref: string | undefined;
  private lang: string | undefined;
  private title: string | undefined;
  private description: string | undefined;
  private scriptCount = 0;
  private readonly metaCollector = new RobotsMetaCollector();
  private readonly canonicals: CanonicalTag[] = [];
  private readonly alternates: AlternateTag[] = [];
  private readonly refreshes: (SourceTag & { content: string; inNoscript: boolean })[] = [];
  private readonly curlyQuotedTags: string[] = [];
  private readonly resourceHrefs: string[] = [];
  private readonly generators: string[] = [];
  private readonly getByteOffset: ByteOffsetMapper;

  constructor(getByteOffset: ByteOffsetMapper) {
    this.getByteOffset = getByteOffset;
  }

  addTag(tag: StartTag, inHead: boolean, inNoscript: boolean): void {
    if (tag.name === 'meta') this.addMeta(tag, this.createSourceTag(tag, inHead), inNoscript);
    else if (tag.name === 'link') this.addLink(tag, this.createSourceTag(tag, inHead));
    else if (inNoscript) return;
    else if (tag.name === 'script') this.addScript(tag);
    else if (tag.name === 'body' && tag.get('onload')) this.scriptCount++;
    else if (tag.name === 'base') this.baseHref ??= tag.get('href');
    else if (tag.name === 'html') this.lang ??= tag.get('lang') ?? tag.get('xml:lang');
  }

  addTitle(text: string): void {
    this.title ??= collapseAndTruncate(text);
  }

  private createSourceTag(tag: StartTag, inHead: boolean): SourceTag {
    return { source: tag.source.slice(0, HTML_LIMITS.maxSourceLength), offset: this.getByteOffset(tag.end), inHead };
  }

  private addMeta(tag: StartTag, sourceTag: SourceTag, inNoscript: boolean): void {
    const name = tag.get('name')?.trim().toLowerCase() ?? '';
    const content = tag.get('content');
    if (content === undefined) return;
    if (tag.get('http-equiv')?.toLowerCase() === 'refresh')
      appendWithinLimit(this.refreshes, { ...sourceTag, content, inNoscript }, HTML_LIMITS.maxTagCount);
    if (name === 'generator') this.addGenerator(content);
    if (name === 'description') this.description ??= collapseAndTruncate(content);
    if (
      CURLY_QUOTE_PATTERN.test(name)
        ? CRAWLER_NAME_PATTERN.test(name.replace(/[^a-z-]/g, ''))
        : CURLY_QUOTE_PATTERN.test(content) && CRAWLER_NAME_PATTERN.test(name)
    ) {
      appendWithinLimit(this.curlyQuotedTags, sourceTag.source, HTML_LIMITS.maxTagCount);
    }
    if (name && !CURLY_QUOTE_PATTERN.test(name)) this.metaCollector.addMetaTag({ ...sourceTag, name, content });
  }

  private addGenerator(text: string): void {
    const generator = collapseWhitespace(text).slice(0, HTML_LIMITS.maxLabelLength);
    if (generator) appendWithinLimit(this.generators, generator, HTML_LIMITS.maxGeneratorCount);
  }

  private addLink(tag: StartTag, sourceTag: SourceTag): void {
    const rel = tag.get('rel') ?? '';
    const keywords = parseRelKeywords(rel);
    const url = tag.get('href') ?? null;
    if (/canonical/i.test(rel) && (CURLY_QUOTE_PATTERN.test(rel) || CURLY_QUOTE_PATTERN.test(url ?? ''))) {
      appendWithinLimit(this.curlyQuotedTags, sourceTag.source, HTML_LIMITS.maxTagCount);
    }
    if (keywords.includes('canonical')) {
      appendWithinLimit(
        this.canonicals,
        { ...sourceTag, url, isQualified: CANONICAL_QUALIFIERS.some((name) => tag.has(name)) },
        HTML_LIMITS.maxTagCount,
      );
    }
    const hreflang = tag.get('hreflang')?.trim().slice(0, HTML_LIMITS.maxLabelLength);
    if (keywords.includes('alternate') && hreflang !== undefined) {
      const { offset, inHead } = sourceTag;
      appendWithinLimit(
        this.alternates,
        { offset, inHead, hreflang, url, isAbsolute: isAbsoluteHttpUrl(url ?? '') },
        HTML_LIMITS.maxAlternateCount,
      );
    }
    if (keywords.includes('stylesheet') && url)
      appendWithinLimit(this.resourceHrefs, url, HTML_LIMITS.maxResourceCount);
  }

  private addScript(tag: StartTag): void {
    const type = tag.get('type')?.trim().toLowerCase() ?? '';
    if (type === 'application/ld+json') this.addGenerator(tag.get('class') ?? '');
    if (!EXECUTABLE_SCRIPT_TYPE_PATTERN.test(type) || (type !== 'module' && tag.has('nomodule'))) return;
    this.scriptCount++;
    const src = tag.get('src');
    if (src) appendWithinLimit(this.resourceHrefs, src, HTML_LIMITS.maxResourceCount);
  }

  buildMetadata(resolveUrl: UrlResolver, baseUrl: string, pageUrl: string): Metadata {
    const resolveTagUrl = <T extends { url: string | null }>(tag: T): T => ({
      ...tag,
      url: tag.url === null ? null : resolveUrl(tag.url),
    });
    return {
      lang: this.lang?.trim().slice(0, HTML_LIMITS.maxLabelLength) || null,
      title: this.title ?? null,
      description: this.description ?? null,
      metaTags: this.metaCollector.tags,
      canonicals: this.canonicals.map(resolveTagUrl),
      alternates: this.alternates.map(resolveTagUrl),
      refreshes: this.refreshes
        .slice(0, HTML_LIMITS.maxBaseUrlCharacters / baseUrl.length)
        .flatMap(({ content, ...tag }) => {
          const refresh = parseRefresh(content, baseUrl, pageUrl);
          return refresh ? [{ ...tag, ...refresh }] : [];
        }),
      curlyQuotedTags: this.curlyQuotedTags,
      resourceUrls: [...new Set(this.resourceHrefs.flatMap((href) => resolveUrl(href) ?? []))],
      scriptCount: this.scriptCount,
      ...(this.generators.length > 0 && { generators: this.generators }),
    };
  }
}
