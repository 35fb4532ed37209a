import { isCdnEndpoint } from '../../url/cdn-endpoint.ts';
import { removeSessionId } from '../../url/session-id.ts';
import { isSameUrl, normalizeUrlEscapes } from '../../url/url-identity.ts';
import { addUniqueAnchorText, canAddAnchorText, joinAnchorTexts, normalizeAnchorText } from './anchor-text.ts';
import type { ByteOffsetMapper } from './byte-offsets.ts';
import type { PageElement } from './element-context.ts';
import { ELEMENT_KIND } from './element-kinds.ts';
import { type HtmlLink, LINK_FLAGS } from './html-record.ts';
import { parseRelKeywords } from './link-relations.ts';
import type { StartTag } from './start-tag.ts';
import type { UrlResolver } from './url-resolver.ts';

/** Matches a link whose fragment is a path other than the root, as in `#/install` or `#!/install`. */
const HASH_ROUTE_PATTERN = /^[^#]*#(?:!?\/[^?#]|![^/])/;
const MAX_HASH_ROUTES = 200;
const MAX_HASH_ROUTE_LENGTH = 300;

const LINK_FLAG_ENTRIES = Object.entries(LINK_FLAGS);

export function parseLinkFlags(rel: string | undefined): number {
  if (rel === undefined) return 0;
  const keywords = parseRelKeywords(rel);
  return LINK_FLAG_ENTRIES.reduce((flags, [keyword, bit]) => (keywords.includes(keyword) ? flags | bit : flags), 0);
}

type CollectedLink = Pick<HtmlLink, 'url' | 'flags' | 'offset' | 'count'> & { texts: string[] };

/** A list of links that is deduplicated by URL and flags, in order of first occurrence. */
class UniqueLinkList {
  readonly items: CollectedLink[] = [];
  private readonly linksByFlags: Map<string, CollectedLink>[] = [];

  add(url: string, flags: number, count: number, getOffset: () => number, key = url): CollectedLink {
    const linksByUrl = (this.linksByFlags[flags] ??= new Map());
    const existingLink = linksByUrl.get(key);
    if (existingLink) {
      existingLink.count += count;
      return existingLink;
    }
    const link = { url, flags, offset: getOffset(), count, texts: [] };
    linksByUrl.set(key, link);
    this.items.push(link);
    return link;
  }
}

/**
 * Collects unresolved links. They are resolved after parsing, because a `<base>` also applies to the links that precede
 * it.
 */
export class LinkCollector {
  private readonly unresolvedLinks = new UniqueLinkList();
  private readonly getByteOffset: ByteOffsetMapper;
  private readonly hashRouteHrefs = new Set<string>();
  /** The link of the last `<a>` start tag, until `openAnchorContent` is called for its element. */
  private pendingLink: CollectedLink | undefined;
  /** The link whose anchor text is being collected, and its element. */
  private openLink: CollectedLink | undefined;
  private openElement: PageElement | null = null;
  private anchorText = '';
  private imageAlt = '';

  constructor(getByteOffset: ByteOffsetMapper) {
    this.getByteOffset = getByteOffset;
  }

  addLink(tag: StartTag, href: string | undefined): void {
    this.pendingLink = undefined;
    if (href === undefined) return;
    // Remove the fragment, so that links which differ only in it are resolved once. Retain the `#`, so that a space
    // before it is not trimmed.
    const url = href.slice(0, href.indexOf('#') + 1 || href.length);
    if (url.length < href.length && this.hashRouteHrefs.size < MAX_HASH_ROUTES && HASH_ROUTE_PATTERN.test(href))
      this.hashRouteHrefs.add(href.slice(0, MAX_HASH_ROUTE_LENGTH));
    const link = this.unresolvedLinks.add(url, parseLinkFlags(tag.get('rel')), 1, () => this.getByteOffset(tag.end));
    if (tag.name === 'area') addUniqueAnchorText(link.texts, normalizeAnchorText(tag.get('alt') ?? ''));
    else if (canAddAnchorText(link.texts)) this.pendingLink = link;
  }

  /** Handles the start of an element outside a `<template>`. For `<a>`, call it after `addLink`. */
  openAnchorContent(tag: StartTag, element: PageElement): void {
    if (tag.name === 'a' && this.pendingLink) {
      this.endAnchorText();
      this.openLink = this.pendingLink;
      this.openElement = element;
    } else if (this.openElement) {
      if (element.kind & ELEMENT_KIND.block) this.anchorText += ' ';
      else if (tag.name === 'img') this.imageAlt ||= normalizeAnchorText(tag.get('alt') ?? '');
    }
  }

  closeAnchorContent(element: PageElement): void {
    if (element === this.openElement) this.endAnchorText();
    else if (this.openElement && element.kind & ELEMENT_KIND.block) this.anchorText += ' ';
  }

  /** Adds `text` to the open link. Hidden text counts only in a link that is itself hidden, as in `<noscript>`. */
  addAnchorText(text: string, isHidden: boolean): void {
    if (this.openElement?.context.isHidden === isHidden) this.anchorText += text;
  }

  endAnchorText(): void {
    const { openLink } = this;
    if (!openLink) return;
    addUniqueAnchorText(openLink.texts, normalizeAnchorText(this.anchorText) || this.imageAlt);
    this.openLink = undefined;
    this.openElement = null;
    this.anchorText = this.imageAlt = '';
  }

  /** Returns the distinct hash routes that the links to `pageUrl` itself name, without their queries. */
  getHashRoutes(resolveUrl: UrlResolver, pageUrl: string): string[] {
    const ownHrefs = this.hashRouteHrefs.values().filter((href) => isSameUrl(resolveUrl(href), pageUrl));
    return [...new Set(ownHrefs.map((href) => href.slice(href.indexOf('#')).replace(/\?.*/s, '')))];
  }

  resolveLinks(resolveUrl: UrlResolver): HtmlLink[] {
    const links = new UniqueLinkList();
    for (const { url: href, flags, offset, count, texts } of this.unresolvedLinks.items) {
      const resolvedUrl = resolveUrl(href);
      if (resolvedUrl === null || isCdnEndpoint(resolvedUrl)) continue;
      const url = removeSessionId(resolvedUrl);
      const link = links.add(url, flags, count, () => offset, normalizeUrlEscapes(url));
      if (link.texts.length === 0) link.texts = texts;
      else for (const text of texts) addUniqueAnchorText(link.texts, text);
    }
    return links.items.map(({ url, flags, offset, count, texts }) => ({
      url,
      flags,
      offset,
      count,
      anchorTexts: joinAnchorTexts(texts),
    }));
  }
}
