import { ELEMENT_KIND } from './element-kinds.ts';

export type ElementNamespace = 'html' | 'svg' | 'math';

export interface OpenElement<Context> {
  /** The tag name. Non-HTML names are prefixed with a space, which cannot occur in a tag name. */
  readonly key: string;
  readonly kind: number;
  readonly namespace: ElementNamespace;
  /** The namespace in which child start tags are parsed. */
  readonly contentNamespace: ElementNamespace;
  readonly depth: number;
  /** The depth of the nearest open element of each category, including this element. */
  readonly nearestScopeDepth: number;
  readonly nearestSpecialDepth: number;
  readonly nearestHtmlDepth: number;
  /** The open elements that have the same `key`, including this element. */
  readonly sameKeyElements: OpenElement<Context>[];
  /** True if the element was closed while its descendants are still open. */
  isRemoved: boolean;
  /** The state that the element's content inherits. */
  context: Context;
  onClose: (() => void) | null;
}

/**
 * HTML's "stack of open elements", without building a DOM tree. Each query takes constant time at any nesting depth.
 * Formatting elements are not reconstructed after a misnested end tag: that only duplicates elements, and matters only
 * if a later unmatched end tag would close SVG or MathML content through one of them.
 */
export class OpenElementStack<Context> {
  current: OpenElement<Context>;
  private readonly stack: OpenElement<Context>[] = [];
  private readonly elementsByKey = new Map<string, OpenElement<Context>[]>();
  private readonly onPop: (element: OpenElement<Context>) => void;

  constructor(context: Context, onPop: (element: OpenElement<Context>) => void) {
    this.onPop = onPop;
    this.current = {
      key: '',
      kind: 0,
      namespace: 'html',
      contentNamespace: 'html',
      depth: 0,
      nearestScopeDepth: 0,
      nearestSpecialDepth: 0,
      nearestHtmlDepth: 0,
      sameKeyElements: [],
      isRemoved: false,
      context,
      onClose: null,
    };
  }

  push(
    key: string,
    kind: number,
    namespace: ElementNamespace = 'html',
    contentNamespace = namespace,
  ): OpenElement<Context> {
    const parent = this.current;
    const depth = parent.depth + 1;
    let sameKeyElements = this.elementsByKey.get(key);
    if (!sameKeyElements) this.elementsByKey.set(key, (sameKeyElements = []));
    this.stack.push(parent);
    this.current = {
      key,
      kind,
      namespace,
      contentNamespace,
      depth,
      nearestScopeDepth: kind & ELEMENT_KIND.scope ? depth : parent.nearestScopeDepth,
      nearestSpecialDepth: kind & ELEMENT_KIND.special ? depth : parent.nearestSpecialDepth,
      nearestHtmlDepth: namespace === 'html' ? depth : parent.nearestHtmlDepth,
      sameKeyElements,
      isRemoved: false,
      context: parent.context,
      onClose: null,
    };
    sameKeyElements.push(this.current);
    return this.current;
  }

  /** Returns the depth of the innermost open element with `key`, or -1 if there is none. */
  findDepth(key: string): number {
    return this.elementsByKey.get(key)?.at(-1)?.depth ?? -1;
  }

  /** Closes the element at `depth`, which must be at least 1, and all its descendants. */
  closeFromDepth(depth: number): void {
    while (this.current.depth >= depth || this.current.isRemoved) {
      const element = this.current;
      if (!element.isRemoved) element.sameKeyElements.pop();
      this.current = this.stack.pop()!;
      this.onPop(element);
    }
  }

  /**
   * Closes the innermost element with `key` unless its depth is less than `boundaryDepth`. Returns true if an element
   * was closed.
   */
  closeElement(key: string, boundaryDepth: number): boolean {
    const depth = this.findDepth(key);
    if (depth < boundaryDepth || depth < 1) return false;
    this.closeFromDepth(depth);
    return true;
  }

  /** Closes the innermost element with `key` and leaves its descendants open. */
  removeElement(key: string): void {
    const element = this.elementsByKey.get(key)?.pop();
    if (element) element.isRemoved = true;
    this.closeFromDepth(Infinity);
  }
}
