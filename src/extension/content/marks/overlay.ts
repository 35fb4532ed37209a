import type { AnnotationKind, ElementAnnotation } from '../../../core/audit/page-annotations.ts';
import { ANNOTATION_STYLES } from '../../../core/presentation/annotation-styles.ts';
import { escapeForDisplay } from '../../../core/text/control-characters.ts';

const CARD_CSS = `box-sizing: border-box; border: 1px solid #858585; border-radius: 4px; background: Canvas; color: CanvasText;`;
const LABEL_CSS = `${CARD_CSS} position: absolute; width: max-content; max-width: min(420px, 100%); padding: 1px 6px;`;

/**
 * Creates an element styled through the CSSOM, which a page's CSP permits even if it forbids style elements and
 * attributes.
 */
function createStyledElement(tagName: string, css: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', tagName);
  element.style.cssText = css;
  element.append(...children);
  return element;
}

function createLegendSwatch(kind: AnnotationKind): HTMLElement {
  const element = createStyledElement('span', 'padding: 1px 6px', ANNOTATION_STYLES[kind].name);
  Object.assign(element.style, ANNOTATION_STYLES[kind].style);
  return element;
}

/** Renders the legend and the labels in a closed shadow root, which page serialization does not traverse. */
export class AnnotationOverlay {
  readonly #host = createStyledElement('div', 'all: initial !important; display: contents !important');
  readonly #layer = createStyledElement(
    'div',
    `all: initial; position: fixed; inset: 0; overflow: clip; pointer-events: none; color-scheme: light dark;
     font: 12px / 18px system-ui, sans-serif; direction: ltr`,
  );
  readonly #labels = createStyledElement('div', '');
  readonly #title = createStyledElement('strong', '');
  readonly #legendGrid = createStyledElement(
    'div',
    'display: grid; grid-template-columns: auto auto; gap: 5px 12px; margin: 6px 0',
  );

  constructor(onClose: () => void) {
    const closeButton = createStyledElement('button', 'font: inherit; min-height: 24px', 'Remove highlights');
    closeButton.addEventListener('click', onClose);
    const css = `${CARD_CSS} position: absolute; left: 12px; bottom: 12px; padding: 6px 10px 8px; pointer-events: auto`;
    const legend = createStyledElement('aside', css, this.#title, this.#legendGrid, closeButton);
    legend.ariaLabel = 'Crawlsight’s highlights';
    this.#layer.popover = 'manual';
    this.#layer.append(this.#labels, legend);
    this.#host.attachShadow({ mode: 'closed' }).append(this.#layer);
  }

  showLegend(botName: string, annotations: Iterable<ElementAnnotation>): void {
    const annotationsByKind = Map.groupBy(annotations, ({ kind }) => kind);
    const kinds = (Object.keys(ANNOTATION_STYLES) as AnnotationKind[]).filter((kind) => annotationsByKind.has(kind));
    const createCountElement = (kind: AnnotationKind): HTMLElement =>
      createStyledElement('span', 'text-align: end', annotationsByKind.get(kind)!.length.toLocaleString('en'));
    this.#title.textContent = `Crawlsight, by ${botName}’s rules`;
    this.#legendGrid.replaceChildren(...kinds.flatMap((kind) => [createLegendSwatch(kind), createCountElement(kind)]));
    // A framework that renders the whole document may have removed the host element.
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.#layer.togglePopover(true);
  }

  /** Shows each verdict label above its element, or below it if there is no space above. */
  showLabels(labelledElements: [Element, ElementAnnotation][]): void {
    const labels = labelledElements.flatMap(([element, { kind, reason }]) => {
      const { top, bottom, left, right, width } = Element.prototype.getBoundingClientRect.call(element);
      if (width === 0 || bottom < 0 || top > innerHeight || right < 0 || left > innerWidth) return [];
      const verticalCss = top > 40 ? `top: ${top}px; translate: 0 -100%` : `top: min(${bottom}px, 100% - 40px)`;
      const horizontalCss =
        left < innerWidth - 420 ? `left: ${Math.max(0, left)}px` : `right: max(0px, 100% - ${right}px)`;
      return createStyledElement(
        'div',
        `${LABEL_CSS} ${horizontalCss}; ${verticalCss}`,
        createStyledElement('strong', '', ANNOTATION_STYLES[kind].name),
        reason ? `. ${escapeForDisplay(reason)}` : '',
      );
    });
    const currentLabels = this.#labels.children;
    // Skip an identical update, because replacing nodes would move a screen reader's cursor.
    if (
      labels.length === currentLabels.length &&
      labels.every((label, index) => label.isEqualNode(currentLabels[index]!))
    )
      return;
    this.#labels.replaceChildren(...labels);
  }

  removeOverlay(): void {
    this.#host.remove();
  }
}
