import { isDialogElement } from './dialog-element.ts';
import { decodeHTML } from 'entities/decode';
import { BodyTextCollector, getLeadText, type TextRange } from './body-text-collector.ts';
import type { ByteOffsetMapper } from './byte-offsets.ts';
import { detectChallengePage } from './challenge-page.ts';
import { createRootContext, type ElementContext, type PageElement, updateElementContext } from './element-context.ts';
import { ELEMENT_KIND, getElementKind } from './element-kinds.ts';
import { FormCollector } from './form-collector.ts';
import { HeadTracker } from './head-tracker.ts';
import { HTML_LIMITS } from './html-limits.ts';
import type { HtmlDocument } from './html-record.ts';
import { LinkCollector } from './link-collector.ts';
import { MediaCollector } from './media-collector.ts';
import { MetadataCollector } from './metadata-collector.ts';
import { OpenElementStack } from './open-element-stack.ts';
import { TreeScope } from './pending-fields.ts';
import { computeProseSketch } from './prose-sketch.ts';
import { findRawTextEnd } from './raw-text.ts';
import type { StartTag } from './start-tag.ts';
import { type TokenHandler, tokenizeHtml } from './tokenize.ts';
import {
  applyImpliedEndTags,
  closeForeignElement,
  closeFormElement,
  closeHtmlElement,
  enterNamespace,
  openForeignElement,
} from './tree-construction.ts';
import { UncrawlableLinkCollector } from './uncrawlable-link-collector.ts';
import { createUrlResolver, resolveBaseUrl } from './url-resolver.ts';
import { hasStreamedNotFound } from './streamed-not-found.ts';

/**
 * The length in characters above which text block offsets are recorded. Every bot reads a shorter page completely, even
 * at four bytes per character.
 */
const LONG_PAGE_MIN_LENGTH = 500_000;

export interface HtmlSource {
  html: string;
  url: string;
  charset: string;
  /** True for XHTML, in which `<script/>` is an empty element and CDATA is text. */
  isXml: boolean;
  /** True if `html` is a DOM after scripts have run. Its dialogs are excluded from the prose. */
  isSerializedDom?: boolean;
  getByteOffset: ByteOffsetMapper;
}

const HIDDEN_FOREIGN_ELEMENTS = new Set([
  'script',
  'style',
  'title',
  'desc',
  'metadata',
  'annotation',
  'annotation-xml',
]);

/** The elements on which Google reads `data-nosnippet`. */
const NOSNIPPET_ELEMENTS = new Set(['span', 'div', 'section']);

/** Determines the tree position of each token and dispatches the token to the relevant collector. */
export class HtmlDocumentParser implements TokenHandler {
  private readonly source: HtmlSource;
  private readonly rootContext = createRootContext();
  private readonly head = new HeadTracker();
  private readonly body = new BodyTextCollector();
  private readonly media = new MediaCollector();
  private readonly uncrawlableLinks = new UncrawlableLinkCollector();
  private lastTagEnd = 0;
  private readonly proseFragments: string[] = [];
  private readonly metadata: MetadataCollector;
  private readonly links: LinkCollector;
  private readonly forms: FormCollector;
  private readonly usesLabelledBy: boolean;
  private readonly usesNosnippet: boolean;
  private readonly hasNul: boolean;
  private nosnippetCount = 0;
  private openElements = this.createElementStack(this.rootContext);
  /** The markup being parsed. Inside `<noscript>`, this is the document truncated at the end of that element. */
  private html: string;
  private isInNoscript = false;
  private h1Range: TextRange | null = null;
  /** The outermost open element whose text is excluded from the prose. */
  private navigationElement: PageElement | null = null;

  constructor(source: HtmlSource) {
    this.source = source;
    this.html = source.html;
    this.metadata = new MetadataCollector(source.getByteOffset);
    this.links = new LinkCollector(source.getByteOffset);
    this.forms = new FormCollector(this.body, source.charset, source.getByteOffset);
    this.usesLabelledBy = /aria-labelledby/i.test(source.html);
    this.usesNosnippet = /data-nosnippet/i.test(source.html);
    this.hasNul = source.html.includes('\0');
  }

  parseDocument(): HtmlDocument {
    this.parseFromIndex(0);
    const { url, charset } = this.source;
    const baseUrl = resolveBaseUrl(this.metadata.baseHref, url);
    const resolveUrl = createUrlResolver(baseUrl, charset);
    const { blocks, ...textSummary } = this.body.buildResult();
    const hashRoutes = this.links.getHashRoutes(resolveUrl, url);
    const links = this.links.resolveLinks(resolveUrl);
    const uncrawlableLinks = this.uncrawlableLinks.resolveLinks(resolveUrl, url, links);
    // Clone the record so that it references no slice of the document string, which would retain the entire string in
    // memory.
    const record = structuredClone({
      charset,
      baseUrl,
      ...this.metadata.buildMetadata(resolveUrl, baseUrl, url),
      h1: this.h1Range && this.body.getRangeText(this.h1Range, HTML_LIMITS.maxTextLength),
      ...(!this.h1Range && { leadText: getLeadText(blocks) }),
      ...(hashRoutes.length > 0 && { hashRoutes }),
      ...(uncrawlableLinks.length > 0 && { uncrawlableLinks }),
      ...(this.nosnippetCount > 0 && { nosnippetCount: this.nosnippetCount }),
      headEndedBy: this.head.endedBy,
      forms: this.forms.buildForms(resolveUrl, url),
    });
    const document: HtmlDocument = {
      record: {
        ...record,
        ...textSummary,
        ...this.media.getMediaSummary(),
        ...computeProseSketch(this.proseFragments.join('')),
      },
      links,
      blocks,
      mediaSources: this.media.sourceUrls,
    };
    if (hasStreamedNotFound(this.source.html, record.metaTags)) document.record.isStreamedNotFound = true;
    const challenge = detectChallengePage(this.source.html, document);
    if (challenge) document.record.challenge = challenge;
    return document;
  }

  onStartTag(tag: StartTag): number {
    const { openElements } = this;
    const { name } = tag;
    const kind = getElementKind(name);
    this.lastTagEnd = tag.end;
    if (this.canEndHead()) this.head.handleStartTag(name, kind);
    const namespace = enterNamespace(openElements, tag, kind);
    const { isInert, treeScope } = openElements.current.context;
    if (!isInert && (name === 'a' || name === 'area')) {
      const href = tag.get('href');
      this.links.addLink(tag, href);
      this.uncrawlableLinks.addAnchor(tag, href);
    } else if (!isInert && namespace === 'html') this.uncrawlableLinks.addElement(tag);
    if (!isInert) this.media.addTag(tag, this.isInNoscript);
    if (this.usesNosnippet && !isInert && NOSNIPPET_ELEMENTS.has(name) && tag.has('data-nosnippet'))
      this.nosnippetCount++;
    if (namespace !== 'html') {
      if (tag.isSelfClosing) return tag.end;
      openForeignElement(openElements, tag, namespace);
      if (!isInert) this.links.openAnchorContent(tag, openElements.current);
      if (HIDDEN_FOREIGN_ELEMENTS.has(name)) updateElementContext(openElements.current, { isHidden: true });
      return tag.end;
    }
    if ((kind & ELEMENT_KIND.head || name === 'body') && !isInert && treeScope === this.rootContext.treeScope)
      this.metadata.addTag(tag, this.head.isOpen, this.isInNoscript);
    const dir = tag.has('dir') && /^(?:ltr|rtl|auto)$/i.exec(tag.get('dir')!)?.[0];
    if (dir && (name === 'html' || name === 'body')) this.rootContext.dir = dir;
    if ((name === 'form' && treeScope.unclosedForm && !isInert) || !applyImpliedEndTags(openElements, name, kind))
      return tag.end;

    // A form that is a direct child of a table has no children, but later controls are still associated with it.
    const isEmpty =
      kind & ELEMENT_KIND.void || (this.source.isXml && tag.isSelfClosing) || (name === 'form' && this.isInTable());
    const element = openElements.push(name, kind);
    if (dir) updateElementContext(element, { dir });
    if (!isInert) this.handleElementOpen(tag, element);
    const end = kind & ELEMENT_KIND.rawText && !isEmpty ? this.parseRawText(tag, element) : tag.end;
    if (isEmpty) openElements.closeFromDepth(element.depth);
    return end;
  }

  onEndTag(name: string): void {
    const { openElements } = this;
    if (this.canEndHead()) this.head.handleEndTag(name);
    if (name === 'noindex') this.body.isInNoindex = false;
    // A misnested `</a>` ends the link although its element stays on the stack.
    if (name === 'a' && !openElements.current.context.isInert) this.links.endAnchorText();
    if (openElements.current.key === name && name !== 'form')
      return openElements.closeFromDepth(openElements.current.depth);
    if (closeForeignElement(openElements, name)) return;
    const { isInert, treeScope } = openElements.current.context;
    if (name !== 'form' || isInert) return closeHtmlElement(openElements, name, getElementKind(name));
    if (treeScope.unclosedForm) closeFormElement(openElements);
    treeScope.unclosedForm = null;
  }

  onText(rawText: string): void {
    this.onCdata(rawText.includes('&') ? decodeHTML(rawText) : rawText);
  }

  onCdata(text: string): void {
    if (this.canEndHead()) this.head.handleText(text);
    const { isInert, isHidden, option, headingLevel } = this.openElements.current.context;
    if (isInert) return;
    const visibleText = this.hasNul ? text.replaceAll('\0', '') : text;
    if (!option) this.links.addAnchorText(visibleText, isHidden);
    if (option) option.label += visibleText;
    else if (this.isInNoscript) this.media.addNoscriptText(visibleText);
    else if (!isHidden) {
      const { html, getByteOffset } = this.source;
      this.body.addText(
        visibleText,
        headingLevel,
        html.length > LONG_PAGE_MIN_LENGTH ? getByteOffset(this.lastTagEnd) : null,
      );
      if (!this.navigationElement) this.proseFragments.push(visibleText);
    }
  }

  onComment(text: string): void {
    const noindexMatch = /^\s*(\/?)noindex\s*$/i.exec(text);
    if (noindexMatch) this.body.isInNoindex = !noindexMatch[1];
  }

  isCdataAllowed(): boolean {
    return this.source.isXml || this.openElements.current.contentNamespace !== 'html';
  }

  private canEndHead(): boolean {
    return this.head.isOpen && !this.isInNoscript && !this.openElements.current.context.isInert;
  }

  private isInTable(): boolean {
    return /^(?:table|tbody|thead|tfoot|tr)$/.test(this.openElements.current.key);
  }

  private createElementStack(context: ElementContext): OpenElementStack<ElementContext> {
    return new OpenElementStack(context, (element) => {
      element.onClose?.();
      this.links.closeAnchorContent(element);
      if (element === this.navigationElement) this.navigationElement = null;
      if (element.kind & ELEMENT_KIND.block && !element.context.isInert && !this.isInNoscript) this.body.endBlock();
    });
  }

  private parseFromIndex(index: number): void {
    tokenizeHtml(this.html, index, this);
    this.openElements.closeFromDepth(1);
  }

  private handleElementOpen(tag: StartTag, element: PageElement): void {
    const { name } = tag;
    const { treeScope, isHidden } = element.context;
    this.links.openAnchorContent(tag, element);
    if (element.kind & ELEMENT_KIND.block && !this.isInNoscript) this.body.endBlock();
    if (
      !this.navigationElement &&
      (element.kind & ELEMENT_KIND.navigation || (this.source.isSerializedDom && isDialogElement(tag))) &&
      (name !== 'a' || typeof tag.get('href') === 'string')
    )
      this.navigationElement = element;
    if (element.kind & ELEMENT_KIND.heading) {
      updateElementContext(element, { headingLevel: Number(name[1]) });
      if (name === 'h1' && !isHidden) this.h1Range ??= this.forms.trackTextRange(element);
    } else if (name === 'template') {
      const isShadowRoot = !this.head.isOpen && /^(?:open|closed)$/i.test(tag.get('shadowrootmode') ?? '');
      updateElementContext(
        element,
        isShadowRoot ? { treeScope: new TreeScope(), form: null, label: null, isDisabled: false } : { isInert: true },
      );
    } else if (name === 'noindex') this.body.isInNoindex = true;
    else this.forms.addElement(tag, element);
    const id = this.usesLabelledBy && tag.get('id');
    if (id && !treeScope.textRangesById.has(id)) treeScope.textRangesById.set(id, this.forms.trackTextRange(element));
  }

  /** Parses the content of a raw text element and returns the index at which the content ends. */
  private parseRawText({ name, end: start }: StartTag, { context }: PageElement): number {
    if (name === 'noscript' && this.isInNoscript) return start;
    const end = findRawTextEnd(this.html, name, start);
    if (context.isInert) return end;
    const rawText = this.html.slice(start, end);
    const decodeRawText = (): string => decodeHTML(rawText.replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD'));
    if (name === 'noscript') this.parseNoscript(start, end, context);
    else if (name === 'xmp' || name === 'plaintext') this.onCdata(rawText);
    else if (name === 'title' && context.treeScope === this.rootContext.treeScope && !this.isInNoscript)
      this.metadata.addTitle(decodeRawText());
    else if (name === 'textarea' && context.control)
      context.control.value = decodeRawText().replace(/^\n/, '').slice(0, HTML_LIMITS.maxTextLength);
    return end;
  }

  /**
   * Parses `<noscript>` content with a separate element stack, so that an unclosed element in it cannot hide the rest
   * of the page. This matches a browser with scripting enabled.
   */
  private parseNoscript(start: number, end: number, context: ElementContext): void {
    const { html, openElements } = this;
    const { unclosedForm } = context.treeScope;
    this.html = html.slice(0, end);
    this.openElements = this.createElementStack({ ...context, isHidden: true, option: null });
    this.isInNoscript = true;
    this.parseFromIndex(start);
    this.media.endNoscript();
    this.html = html;
    this.openElements = openElements;
    this.isInNoscript = false;
    context.treeScope.unclosedForm = unclosedForm;
  }
}
