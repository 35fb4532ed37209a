import type { AnnotationKind, ElementAnnotation } from '../../../core/audit/page-annotations.ts';
import { ANNOTATION_STYLES } from '../../../core/presentation/annotation-styles.ts';

/**
 * Styles elements with finished animations that use `fill: 'forwards'`. This needs no attribute or stylesheet, works
 * inside shadow roots, and is not subject to the page's CSP.
 */
export class OutlineRenderer {
  readonly #outlineByElement = new Map<Element, { kind: AnnotationKind; animation: Animation }>();

  renderOutlines(annotationByElement: ReadonlyMap<Element, ElementAnnotation>): void {
    for (const [element, { kind, animation }] of this.#outlineByElement) {
      // Recreate an idle animation, because page scripts can cancel any animation.
      if (annotationByElement.get(element)?.kind === kind && animation.playState !== 'idle') continue;
      animation.cancel();
      this.#outlineByElement.delete(element);
    }
    for (const [element, { kind }] of annotationByElement) {
      if (this.#outlineByElement.has(element)) continue;
      const animation = Element.prototype.animate.call(element, [ANNOTATION_STYLES[kind].style], { fill: 'forwards' });
      this.#outlineByElement.set(element, { kind, animation });
    }
  }
}
