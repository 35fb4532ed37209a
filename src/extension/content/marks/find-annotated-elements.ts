import { type ElementAnnotation, getLinkKey, type PageAnnotations } from '../../../core/audit/page-annotations.ts';
import { getFormKey } from '../../../core/parsers/forms/form-key.ts';
import { parseFormMethod } from '../../../core/parsers/html/form-field.ts';
import { parseLinkFlags } from '../../../core/parsers/html/link-collector.ts';
import { createUrlResolver, resolveBaseUrl } from '../../../core/parsers/html/url-resolver.ts';
import { removeSessionId } from '../../../core/url/session-id.ts';
import { isSameUrl } from '../../../core/url/url-identity.ts';

type FormControl = HTMLInputElement | HTMLButtonElement | HTMLSelectElement | HTMLTextAreaElement;
export type DomRoot = Document | ShadowRoot;

const UNCHECKED_ANNOTATION: ElementAnnotation = {
  kind: 'unknown',
  reason: 'Not checked: it is new or has changed. Open Crawlsight to check it.',
};

/** Reads an attribute through the prototype, because a form's named fields shadow its properties (DOM clobbering). */
const getElementAttribute = (element: Element, name: string): string | undefined =>
  Element.prototype.getAttribute.call(element, name) ?? undefined;

/** Returns `root` and, recursively, every open shadow root in it. */
export function collectDomRoots(root: DomRoot): DomRoot[] {
  const roots = [root];
  for (const { shadowRoot } of root.querySelectorAll('*')) {
    if (shadowRoot instanceof ShadowRoot) roots.push(...collectDomRoots(shadowRoot));
  }
  return roots;
}

const toFieldDescriptor = (control: FormControl): { type: string; name: string } => ({
  type: control.matches('select, textarea') ? control.localName : control.type,
  name: control.name,
});

/**
 * Maps each link and form to its annotation by its current attributes, so that a changed element does not keep a stale
 * verdict.
 */
export function findAnnotatedElements(roots: DomRoot[], annotations: PageAnnotations): Map<Element, ElementAnnotation> {
  const linkAnnotations = new Map(annotations.links);
  const formAnnotations = new Map(annotations.forms);
  const resolveUrl = createUrlResolver(resolveBaseUrl(document.baseURI, annotations.url), document.characterSet);
  const annotationByElement = new Map<Element, ElementAnnotation>();
  for (const root of roots) {
    for (const link of root.querySelectorAll('a[href], area[href]')) {
      const resolvedUrl = resolveUrl(getElementAttribute(link, 'href')!);
      const url = resolvedUrl && removeSessionId(resolvedUrl);
      if (url && !isSameUrl(url, annotations.url))
        annotationByElement.set(
          link,
          linkAnnotations.get(getLinkKey(url, parseLinkFlags(getElementAttribute(link, 'rel')))) ??
            UNCHECKED_ANNOTATION,
        );
    }
    const controlsByForm = Map.groupBy(
      root.querySelectorAll<FormControl>('input, button, select, textarea'),
      ({ form }) => form,
    );
    for (const form of root.querySelectorAll('form')) {
      const action = getElementAttribute(form, 'action');
      const key = getFormKey({
        method: parseFormMethod(getElementAttribute(form, 'method')),
        action: action ? resolveUrl(action) : annotations.url,
        fields: controlsByForm.get(form)?.map(toFieldDescriptor) ?? [],
      });
      annotationByElement.set(form, formAnnotations.get(key) ?? UNCHECKED_ANNOTATION);
    }
  }
  return annotationByElement;
}
