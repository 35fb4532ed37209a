// Implements the rules for opening and closing elements in HTML, sections 13.2.6.4.7 ("in body") and 13.2.6.5 (foreign
// content).
import { ELEMENT_KIND } from './element-kinds.ts';
import type { ElementNamespace, OpenElementStack } from './open-element-stack.ts';
import type { StartTag } from './start-tag.ts';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const HTML_INTEGRATION_POINTS = { svg: /^(?:foreignobject|desc|title)$/, math: /^(?:mi|mo|mn|ms|mtext)$/ };

function closeForeignContent<Context>(openElements: OpenElementStack<Context>): void {
  while (openElements.current.contentNamespace !== 'html') openElements.closeFromDepth(openElements.current.depth);
}

/**
 * Returns the namespace of the element that `tag` opens. An HTML-only tag first closes the enclosing SVG or MathML
 * elements.
 */
export function enterNamespace<Context>(
  openElements: OpenElementStack<Context>,
  tag: StartTag,
  kind: number,
): ElementNamespace {
  const { contentNamespace, key } = openElements.current;
  if (contentNamespace !== 'html') {
    const isBreakoutTag =
      kind & ELEMENT_KIND.breakout || (tag.name === 'font' && ['color', 'face', 'size'].some((name) => tag.has(name)));
    if (!isBreakoutTag) return tag.name === 'svg' && key === ' annotation-xml' ? 'svg' : contentNamespace;
    closeForeignContent(openElements);
  }
  return tag.name === 'svg' || tag.name === 'math' ? tag.name : 'html';
}

export function openForeignElement<Context>(
  openElements: OpenElementStack<Context>,
  tag: StartTag,
  namespace: 'svg' | 'math',
): void {
  const isAnnotationXml = namespace === 'math' && tag.name === 'annotation-xml';
  const isHtmlIntegrationPoint = isAnnotationXml
    ? /^(?:text\/html|application\/xhtml\+xml)$/i.test(tag.get('encoding') ?? '')
    : HTML_INTEGRATION_POINTS[namespace].test(tag.name);
  const kind = isHtmlIntegrationPoint || isAnnotationXml ? ELEMENT_KIND.scope | ELEMENT_KIND.special : 0;
  openElements.push(` ${tag.name}`, kind, namespace, isHtmlIntegrationPoint ? 'html' : namespace);
}

const getTableScopeDepth = <Context>(openElements: OpenElementStack<Context>): number =>
  Math.max(openElements.findDepth('table'), openElements.findDepth('template'));

function closeParagraph<Context>(openElements: OpenElementStack<Context>): void {
  const depth = openElements.findDepth('p');
  if (depth > openElements.current.nearestScopeDepth && depth > openElements.findDepth('button'))
    openElements.closeFromDepth(depth);
}

/**
 * Closes the formatting element `name`. Like the adoption agency algorithm, it leaves descendant block elements open.
 */
function closeFormattingElement<Context>(openElements: OpenElementStack<Context>, name: string): void {
  const { nearestScopeDepth, nearestSpecialDepth } = openElements.current;
  if (openElements.closeElement(name, nearestSpecialDepth) || openElements.findDepth(name) < nearestScopeDepth) return;
  openElements.closeFromDepth(nearestSpecialDepth + 1);
  openElements.removeElement(name);
}

/**
 * Closes the elements whose end is implied by the HTML start tag `name`. Returns false if the tag opens no element at
 * this position.
 */
export function applyImpliedEndTags<Context>(
  openElements: OpenElementStack<Context>,
  name: string,
  kind: number,
): boolean {
  if (kind & ELEMENT_KIND.tablePart) {
    const tableDepth = getTableScopeDepth(openElements);
    if (tableDepth < 0) return false;
    const rowDepth = name === 'td' || name === 'th' ? openElements.findDepth('tr') : -1;
    const sectionDepth =
      rowDepth > tableDepth || name === 'tr'
        ? Math.max(...['tbody', 'thead', 'tfoot'].map((key) => openElements.findDepth(key)))
        : -1;
    openElements.closeFromDepth(Math.max(tableDepth, sectionDepth, rowDepth) + 1);
    return true;
  }
  if (kind & ELEMENT_KIND.closesParagraph) {
    closeParagraph(openElements);
    const { key, depth, nearestSpecialDepth, nearestScopeDepth } = openElements.current;
    if (name === 'li') openElements.closeElement('li', nearestSpecialDepth);
    else if (name === 'dd' || name === 'dt')
      openElements.closeElement(
        openElements.findDepth('dd') > openElements.findDepth('dt') ? 'dd' : 'dt',
        nearestSpecialDepth,
      );
    else if (name === 'table') openElements.closeElement('table', nearestScopeDepth);
    else if (kind & ELEMENT_KIND.heading && HEADINGS.includes(key)) openElements.closeFromDepth(depth);
    return true;
  }
  switch (name) {
    case 'a':
      closeFormattingElement(openElements, name);
      return true;
    case 'button':
      openElements.closeElement(name, openElements.current.nearestScopeDepth);
      return true;
    case 'option':
    case 'optgroup':
      openElements.closeElement('option', openElements.current.nearestSpecialDepth);
      if (name === 'optgroup') openElements.closeElement(name, openElements.current.nearestSpecialDepth);
      return true;
    case 'input':
    case 'textarea':
      openElements.closeElement('select', openElements.current.nearestScopeDepth);
      return true;
    case 'select':
      return !openElements.closeElement(name, openElements.current.nearestScopeDepth);
    default:
      return name !== 'html' && name !== 'head' && name !== 'body';
  }
}

/** Applies the end tag `name` in foreign content. Returns true if it closed an SVG or MathML element. */
export function closeForeignElement<Context>(openElements: OpenElementStack<Context>, name: string): boolean {
  if (openElements.current.namespace === 'html') return false;
  if (name !== 'p' && name !== 'br')
    return openElements.closeElement(` ${name}`, openElements.current.nearestHtmlDepth);
  closeForeignContent(openElements);
  return false;
}

export function closeHtmlElement<Context>(openElements: OpenElementStack<Context>, name: string, kind: number): void {
  const { nearestScopeDepth, nearestSpecialDepth } = openElements.current;
  if (name === 'template') openElements.closeElement(name, 0);
  else if (name === 'p') closeParagraph(openElements);
  else if (name === 'li')
    openElements.closeElement(
      name,
      Math.max(nearestScopeDepth, openElements.findDepth('ul'), openElements.findDepth('ol')),
    );
  else if (name === 'table' || kind & ELEMENT_KIND.tablePart)
    openElements.closeElement(name, getTableScopeDepth(openElements));
  else if (kind & ELEMENT_KIND.formatting) closeFormattingElement(openElements, name);
  else if (kind & ELEMENT_KIND.heading) {
    const depth = Math.max(...HEADINGS.map((heading) => openElements.findDepth(heading)));
    if (depth > nearestScopeDepth) openElements.closeFromDepth(depth);
  } else openElements.closeElement(name, kind & ELEMENT_KIND.special ? nearestScopeDepth : nearestSpecialDepth);
}

/** Applies `</form>`, which closes only the form element. Its unclosed descendants stay open. */
export function closeFormElement<Context>(openElements: OpenElementStack<Context>): void {
  if (openElements.findDepth('form') < openElements.current.nearestScopeDepth) return;
  while (openElements.current.kind & ELEMENT_KIND.impliedEnd) openElements.closeFromDepth(openElements.current.depth);
  openElements.removeElement('form');
}
