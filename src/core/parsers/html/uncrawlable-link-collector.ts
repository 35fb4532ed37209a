import { splitIdentifierWords } from '../../url/term-matching.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { HTML_LIMITS } from './html-limits.ts';
import type { HtmlLink, UncrawlableLink } from './html-record.ts';
import type { StartTag } from './start-tag.ts';
import type { UrlResolver } from './url-resolver.ts';

const MAX_CANDIDATE_COUNT = 200;
const MAX_STORED_COUNT = 20;
/** Longer handlers are truncated, which bounds the time of the patterns below. */
const MAX_SCRIPT_LENGTH = 500;

const TARGET_ATTRIBUTES = ['href', 'routerlink', 'data-href'];
const ANCHOR_TARGET_ATTRIBUTES = ['routerlink', 'data-href', 'data-url', 'data-link', 'to'];
const NAME_LENGTH_MASK = ['onclick', ...TARGET_ATTRIBUTES].reduce((mask, name) => mask | (1 << name.length), 0);
/** An element with one of these attributes opens a menu, a dialog or a file. */
const CONTROL_ATTRIBUTES = [
  'aria-haspopup',
  'aria-controls',
  'aria-expanded',
  'data-toggle',
  'data-bs-toggle',
  'data-fancybox',
  'download',
];

const NON_CRAWLABLE_HREF_PATTERN = /^\s*(?:$|#|javascript:)/i;
/** Matches an assignment of a complete string literal to `location`. */
const LOCATION_ASSIGNMENT_PATTERN = /\blocation(?:\.href)?\s*=\s*(['"`])([^'"`]+)\1(?!\s*\+)/;
/** Matches a call whose first argument is a complete string literal, with at most one more argument. */
const CALL_PATTERN = /\b([\w$]+)\(\s*(['"`])([^'"`]+)\2\s*(?:,[^,()]*)?\)/g;
const NAVIGATION_VERBS = new Set(['go', 'goto', 'nav', 'navigate', 'redirect', 'visit', 'jump']);
const NAVIGATION_CALL_PATTERN = /(?:location\.(?:assign|replace)|router\.push|window\.open|open(?:page|url|link))$/i;
const URL_LITERAL_PATTERN = /^(?:https?:\/\/|\.{0,2}\/|\?\w+=)|^[\w/-]+\.(?:html?|php|aspx?|jsp)(?:\?|$)/i;
/** Matches the pager of an ASP.NET Web Forms grid, whose pages have no URL. */
const POSTBACK_PAGER_PATTERN = /__doPostBack\([^)]*['"]Page\$/;
/** Matches a fragment, or a reference that contains a template placeholder. */
const NON_TARGET_PATTERN = /^\s*(?:#|$)|[{}<>]/;

/** Returns the URL reference to which the event handler `script` navigates, or undefined if it has no literal one. */
function findScriptReference(script: string): string | undefined {
  const assignedReference = LOCATION_ASSIGNMENT_PATTERN.exec(script)?.[2];
  if (assignedReference) return assignedReference;
  return script.matchAll(CALL_PATTERN).find(({ 1: functionName, 3: literal, index }) => {
    const isNavigation =
      NAVIGATION_VERBS.has(splitIdentifierWords(functionName!)[0] ?? '') ||
      NAVIGATION_CALL_PATTERN.test(script.slice(0, index) + functionName);
    return isNavigation && URL_LITERAL_PATTERN.test(literal!);
  })?.[3];
}

/** Collects elements that navigate without an `<a href>` that a crawler can follow. */
export class UncrawlableLinkCollector {
  /** Keyed by the unresolved reference, which is null for a postback. */
  private readonly candidates = new Map<string | null, Omit<UncrawlableLink, 'url'>>();

  /** Adds an `<a>` or `<area>` whose `href` attribute is `href`. */
  addAnchor(tag: StartTag, href = ''): void {
    if (NON_CRAWLABLE_HREF_PATTERN.test(href)) this.addTarget(tag, href.trim(), ANCHOR_TARGET_ATTRIBUTES);
  }

  /** Adds any other HTML element. */
  addElement(tag: StartTag): void {
    if (tag.nameLengthMask & NAME_LENGTH_MASK && tag.name !== 'link' && tag.name !== 'base')
      this.addTarget(tag, '', TARGET_ATTRIBUTES);
  }

  private addTarget(tag: StartTag, href: string, targetAttributes: string[]): void {
    const isScriptUrl = href !== '' && href[0] !== '#';
    const handler = tag.get('onclick');
    if (isScriptUrl || handler) {
      const script = `${isScriptUrl ? href : ''};${handler ?? ''}`.slice(0, MAX_SCRIPT_LENGTH);
      const reference = POSTBACK_PAGER_PATTERN.test(script) ? null : findScriptReference(script);
      if (reference !== undefined) return this.addCandidate(tag, 'script', reference);
    }
    for (const name of targetAttributes) {
      const reference = tag.get(name);
      if (reference === undefined) continue;
      // A data attribute may hold an id or a selector.
      if (!name.startsWith('data-') || URL_LITERAL_PATTERN.test(reference))
        return this.addCandidate(tag, 'attribute', reference);
    }
  }

  /** Returns the candidates whose target is neither `pageUrl` nor in `links`, the crawlable links of the page. */
  resolveLinks(resolveUrl: UrlResolver, pageUrl: string, links: HtmlLink[]): UncrawlableLink[] {
    if (this.candidates.size === 0) return [];
    const linkedUrls = new Set(links.map(({ url }) => url));
    return this.candidates
      .entries()
      .flatMap(([reference, candidate]): UncrawlableLink[] => {
        if (reference === null) return [{ ...candidate, url: null }];
        const url = resolveUrl(reference);
        return url && !linkedUrls.has(url) && !isSameUrl(url, pageUrl) ? [{ ...candidate, url }] : [];
      })
      .take(MAX_STORED_COUNT)
      .toArray();
  }

  private addCandidate(tag: StartTag, kind: UncrawlableLink['kind'], reference: string | null): void {
    if (this.candidates.size >= MAX_CANDIDATE_COUNT || this.candidates.has(reference)) return;
    if (reference !== null && NON_TARGET_PATTERN.test(reference)) return;
    if (CONTROL_ATTRIBUTES.some((name) => tag.has(name))) return;
    this.candidates.set(reference, { kind, source: tag.source.slice(0, HTML_LIMITS.maxSourceLength) });
  }
}
