import { parse } from 'parse5';
import { normalizeUrl } from '../../../../../src/core/url/http-url.ts';

const getAttribute = (node, name) =>
  node.attrs.find((attribute) => attribute.name === name && !attribute.prefix)?.value;
const isHtmlElement = (node, ...tagNames) => tagNames.includes(node.tagName) && node.namespaceURI.endsWith('/xhtml');
const hasAncestor = (node, predicate) =>
  Boolean(node.parentNode) && (predicate(node.parentNode) || hasAncestor(node.parentNode, predicate));
const isInHead = (node) => hasAncestor(node, (parent) => parent.tagName === 'head');

function* iterateElements(node) {
  for (const child of node.childNodes ?? []) {
    if (child.tagName) yield child;
    yield* iterateElements(child);
  }
}

/** Returns the fields that both parsers must agree on, extracted from the parse5 tree of `html`. */
export function extractRecordWithParse5(html, url) {
  const allElements = [...iterateElements(parse(html, { sourceCodeLocationInfo: true }))];
  // Foster parenting moves misplaced table content before the table. Sort by offset, because records are in source
  // order.
  allElements.sort((a, b) => (a.sourceCodeLocation?.startOffset ?? 0) - (b.sourceCodeLocation?.startOffset ?? 0));
  const findElements = (...tagNames) => allElements.filter((node) => isHtmlElement(node, ...tagNames));
  const baseHref = findElements('base')
    .map((node) => getAttribute(node, 'href'))
    .find((href) => href !== undefined);
  const baseUrl = normalizeUrl(baseHref ?? '', url);
  const titleElement = findElements('title')[0];
  const links = allElements
    .filter((node) => ['a', 'area'].includes(node.tagName) && getAttribute(node, 'href') !== undefined)
    .flatMap((node) => normalizeUrl(getAttribute(node, 'href'), baseUrl) ?? []);
  return {
    baseUrl,
    title: titleElement ? (titleElement.childNodes[0]?.value ?? '').replace(/\s+/g, ' ').trim().slice(0, 1000) : null,
    metaTags: findElements('meta')
      .filter((node) => getAttribute(node, 'name') === 'robots' && getAttribute(node, 'content') !== undefined)
      .map((node) => [getAttribute(node, 'content'), isInHead(node)]),
    canonicals: findElements('link')
      .filter((node) => getAttribute(node, 'rel') === 'canonical')
      .map((node) => [
        getAttribute(node, 'href') === undefined ? null : normalizeUrl(getAttribute(node, 'href'), baseUrl),
        isInHead(node),
      ]),
    links: [...new Set(links)].sort(),
    forms: findElements('form').map((node) =>
      getAttribute(node, 'action') ? normalizeUrl(getAttribute(node, 'action'), baseUrl) : url,
    ),
  };
}

export const toComparableRecord = ({ record, links }) => ({
  baseUrl: record.baseUrl,
  title: record.title,
  metaTags: record.metaTags.filter((meta) => meta.name === 'robots').map((meta) => [meta.content, meta.inHead]),
  canonicals: record.canonicals.map((tag) => [tag.url, tag.inHead]),
  links: [...new Set(links.map((link) => link.url))].sort(),
  forms: record.forms.map((form) => form.action),
});
