import type { ElementAnnotation, PageAnnotations } from '../../../core/audit/page-annotations.ts';
import { normalizeUrl } from '../../../core/url/http-url.ts';
import { collectDomRoots, findAnnotatedElements } from './find-annotated-elements.ts';
import { OutlineRenderer } from './outline-renderer.ts';
import { AnnotationOverlay } from './overlay.ts';

/**
 * The polling interval. No event reports that a form has moved, and batching DOM mutations avoids a rescan for each
 * one.
 */
const REFRESH_INTERVAL_MS = 250;

const OBSERVER_OPTIONS: MutationObserverInit = {
  subtree: true,
  childList: true,
  attributeFilter: ['href', 'rel', 'action', 'method', 'type', 'name', 'form'],
};

/** Displays one set of annotations on the page until they are removed or the page's URL changes. */
class PageAnnotator {
  #annotations: PageAnnotations;
  #annotationByElement = new Map<Element, ElementAnnotation>();
  #forms: Element[] = [];
  #hoveredElements: Element[] = [];
  #hasDomChanged = false;
  readonly #listenerController = new AbortController();
  readonly #outlines = new OutlineRenderer();
  readonly #overlay = new AnnotationOverlay(() => this.removeAnnotations());
  readonly #observer = new MutationObserver(() => (this.#hasDomChanged = true));
  readonly #refreshTimer = setInterval(() => this.#refreshAnnotations(), REFRESH_INTERVAL_MS);

  constructor(annotations: PageAnnotations) {
    this.#annotations = annotations;
    const options = { capture: true, passive: true, signal: this.#listenerController.signal };
    addEventListener('scroll', () => this.#updateLabels(), options);
    // The back/forward cache would otherwise restore the page with outdated annotations.
    addEventListener('pagehide', () => this.removeAnnotations(), options);
    for (const type of ['pointermove', 'focusin'])
      addEventListener(type, (event) => this.#handlePointerOrFocus(event), options);
  }

  get isActive(): boolean {
    return !this.#listenerController.signal.aborted && normalizeUrl(location.href) === this.#annotations.url;
  }

  renderAnnotations(annotations: PageAnnotations): void {
    const roots = collectDomRoots(document);
    this.#annotations = annotations;
    this.#hasDomChanged = false;
    this.#annotationByElement = findAnnotatedElements(roots, annotations);
    this.#forms = [...this.#annotationByElement.keys()].filter((element) => element instanceof HTMLFormElement);
    this.#outlines.renderOutlines(this.#annotationByElement);
    this.#overlay.showLegend(annotations.botName, this.#annotationByElement.values());
    this.#updateLabels();
    for (const root of roots) this.#observer.observe(root, OBSERVER_OPTIONS);
  }

  removeAnnotations(): void {
    this.#listenerController.abort();
    clearInterval(this.#refreshTimer);
    this.#observer.disconnect();
    this.#annotationByElement.clear();
    this.#outlines.renderOutlines(this.#annotationByElement);
    this.#overlay.removeOverlay();
  }

  #refreshAnnotations(): void {
    if (!this.isActive) return this.removeAnnotations();
    if (document.hidden) return;
    if (this.#hasDomChanged) this.renderAnnotations(this.#annotations);
    else this.#updateLabels();
  }

  #handlePointerOrFocus(event: Event): void {
    const hoveredElements = (event.composedPath() as Element[]).filter(
      (element) => this.#annotationByElement.has(element) && !(element instanceof HTMLFormElement),
    );
    if (hoveredElements[0] === this.#hoveredElements[0]) return;
    this.#hoveredElements = hoveredElements;
    this.#updateLabels();
  }

  #updateLabels(): void {
    const labelledElements = [...this.#forms, ...this.#hoveredElements].filter((element) =>
      this.#annotationByElement.has(element),
    );
    this.#overlay.showLabels(labelledElements.map((element) => [element, this.#annotationByElement.get(element)!]));
  }
}

let annotator: PageAnnotator | null = null;

export const hasAnnotations = async (): Promise<boolean> => annotator?.isActive ?? false;

/** Displays `annotations`, or removes the current ones if it is null. Returns true if annotations are displayed. */
export async function setAnnotations(annotations: PageAnnotations | null): Promise<boolean> {
  if (!annotations || !annotator?.isActive) {
    annotator?.removeAnnotations();
    annotator = null;
  }
  if (annotations?.url === normalizeUrl(location.href))
    (annotator ??= new PageAnnotator(annotations)).renderAnnotations(annotations);
  return hasAnnotations();
}
