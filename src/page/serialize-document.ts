/**
 * Serializes the DOM to markup that parses to an equivalent document. `outerHTML` does not guarantee that: a `<div>`
 * inserted in or before the head would close the head, and a script's text may contain `</script>`.
 *
 * The function is injected as source text, so it must not reference other bindings of this module.
 */
export function serializeDocument({ documentElement: root, head, designMode }: Document): string {
  const VOID_ELEMENTS = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));
  const HEAD_ELEMENTS = new Set('base link meta noscript script style template title'.split(' '));
  /** Elements whose content is omitted, because it is irrelevant to a crawler or is user input. */
  const CONTENT_OMITTED_ELEMENTS = new Set('iframe noembed noframes script style template textarea'.split(' '));
  /**
   * Input types whose value the user cannot edit. For other types, frameworks copy user input into the `value` attribute.
   */
  const NON_EDITABLE_INPUT_TYPES = new Set('button checkbox hidden image radio reset submit'.split(' '));

  const HTML_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };
  const escapeHtml = (text: string): string => text.replace(/[&<"]/g, (character) => HTML_ESCAPES[character]!);

  function serializeStartTag(element: Element, localName = element.localName): string {
    const isEditableInput = element instanceof HTMLInputElement && !NON_EDITABLE_INPUT_TYPES.has(element.type);
    let tag = `<${localName}`;
    // `attributes` would create a node for each attribute.
    for (const name of element.getAttributeNames()) {
      if (!(isEditableInput && name === 'value')) tag += ` ${name}="${escapeHtml(element.getAttribute(name) ?? '')}"`;
    }
    return `${tag}>`;
  }

  const serializeNodes = (nodes: Node[]): string => nodes.map(serializeNode).join('');

  /** Reads the properties through the prototype, because a form's named fields shadow them (DOM clobbering). */
  function getChildNodes(parent: Node): Node[] {
    const nodes: Node[] = [];
    let node = Reflect.get(Node.prototype, 'firstChild', parent);
    for (; node; node = Reflect.get(Node.prototype, 'nextSibling', node)) nodes.push(node);
    return nodes;
  }

  /**
   * Returns true if a shadow host's child is slotted, or is an input or meta element, which takes effect without a slot.
   */
  const isRelevantHostChild = (node: Node): boolean =>
    node instanceof HTMLInputElement ||
    node instanceof HTMLMetaElement ||
    (node instanceof Text && node.assignedSlot !== null) ||
    (node instanceof Element && Reflect.get(Element.prototype, 'assignedSlot', node) !== null);

  /** Only the outermost editable element is visited, so the slow `isContentEditable` is read only where it may start. */
  const isEditingHost = (element: Element): boolean =>
    (designMode === 'on' || element.hasAttribute('contenteditable')) &&
    element instanceof HTMLElement &&
    element.isContentEditable;

  function serializeContent(element: Element, localName: string): string {
    if (CONTENT_OMITTED_ELEMENTS.has(localName) || isEditingHost(element)) return '';
    // With scripting enabled, the parser stores the markup in `<noscript>` as text.
    if (localName === 'noscript' && element.childElementCount === 0) return element.textContent;
    // A slot with assigned nodes hides its fallback content. Those nodes are serialized under the host, in the scope of
    // their form and ids.
    if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return '';
    const { shadowRoot } = element;
    const childNodes = getChildNodes(element);
    if (!shadowRoot) return serializeNodes(childNodes);
    const shadowMarkup = `<template shadowrootmode="open">${serializeNodes(getChildNodes(shadowRoot))}</template>`;
    return shadowMarkup + serializeNodes(childNodes.filter(isRelevantHostChild));
  }

  /**
   * Serializes `form`. Its named fields shadow its properties (DOM clobbering), so the start tag is read from a shallow
   * clone.
   */
  function serializeForm(form: HTMLFormElement): string {
    const shallowClone = Node.prototype.cloneNode.call(form) as Element;
    return `${serializeStartTag(shallowClone)}${serializeNodes(getChildNodes(form))}</form>`;
  }

  function serializeNode(node: Node): string {
    if (node instanceof Text) return escapeHtml(node.data);
    if (node instanceof Comment) return /^[\s/\w]*$/.test(node.data) ? `<!--${node.data}-->` : '';
    if (node instanceof HTMLFormElement) return serializeForm(node);
    if (!(node instanceof Element)) return '';
    const { localName } = node;
    const startTag = serializeStartTag(node, localName);
    return VOID_ELEMENTS.has(localName) ? startTag : `${startTag}${serializeContent(node, localName)}</${localName}>`;
  }

  const isHeadElement = (node: Node): boolean => node instanceof Element && HEAD_ELEMENTS.has(node.localName);

  if (!root) return '';
  const headNodes = [...(head?.childNodes ?? [])];
  const bodyNodes = [
    ...headNodes.filter((node) => !isHeadElement(node)),
    ...[...root.childNodes].filter((node) => node !== head),
  ];
  return `${serializeStartTag(root)}<head>${serializeNodes(headNodes.filter(isHeadElement))}</head><body>${serializeNodes(bodyNodes)}`;
}
