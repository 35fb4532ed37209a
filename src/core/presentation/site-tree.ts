import type { Audit, AuditedPage } from '../audit/audit.ts';
import { DEAD_END_KINDS, type DeadEndKind, getTerminalNodeKind } from '../audit/dead-ends.ts';
import { getFormReachability } from '../audit/form-reachability.ts';
import { isLinkGraphComplete } from '../audit/unseen-links.ts';
import { shortenUrl } from '../text/text-format.ts';
import { getOrigin, removeQuery } from '../url/http-url.ts';
import { getStatusLevel, STATUS_LEVELS, type StatusLevel } from './labels.ts';

export type TreeGrouping = 'clicks' | 'directories';

export interface SiteTreeNode {
  /** A key that is stable across audits. */
  key: string;
  name: string;
  /** Null for a directory without its own page, and for a grouping node such as that of the unreachable pages. */
  page: AuditedPage | null;
  deadEnd: DeadEndKind | null;
  parent: SiteTreeNode | null;
  children: SiteTreeNode[];
  /** The number of URLs in this subtree, including this node's page. */
  size: number;
  /** The number of descendant URLs with each status level. */
  descendantStatusCounts: Record<StatusLevel, number>;
  /** A mask with the `getTerminalNodeBit` of every dead-end kind among the descendants. */
  descendantDeadEndBits: number;
}

export interface SiteTree {
  roots: SiteTreeNode[];
  nodesByKey: ReadonlyMap<string, SiteTreeNode>;
  deadEndCounts: Partial<Record<DeadEndKind, number>>;
}

export const UNREACHED_NODE_KEY = 'unreached';
const FORM_ONLY_NODE_KEY = 'behind-forms';

export const getTerminalNodeBit = (deadEnd: DeadEndKind | null): number =>
  deadEnd ? 1 << DEAD_END_KINDS.indexOf(deadEnd) : 0;

/** Defines the key, parent and name of each node in a tree. */
interface TreeLayout {
  getKey(url: string): string;
  getParentKey(key: string): string | null;
  getName(node: SiteTreeNode): string;
}

const createClickPathLayout = (audit: Audit): TreeLayout => ({
  getKey: (url) => url,
  getParentKey(key) {
    const page = audit.findPageByUrl(key);
    if (!page || page === audit.start) return null;
    const { resultPageIds, recordPageIds } = getFormReachability(audit);
    if (resultPageIds.has(page.id) || recordPageIds.has(page.id)) return FORM_ONLY_NODE_KEY;
    return audit.findPageById(audit.reachability.parentIds[page.id]!)?.url ?? UNREACHED_NODE_KEY;
  },
  getName({ key, page, parent }) {
    if (page) return parent ? shortenUrl(page.url, audit.view.resolvedStartUrl) : page.url;
    if (key === FORM_ONLY_NODE_KEY) return 'Could be reached through a form';
    return isLinkGraphComplete(audit) ? 'No link path from the start' : 'No link path found in this crawl';
  },
});

/**
 * Returns a layout by URL path. The page of the directory /tea is /tea, or else /tea/. A URL with a query is a child of
 * its path.
 */
function createDirectoryLayout(audit: Audit): TreeLayout {
  function getKey(url: string): string {
    const urlWithoutSlash = url.slice(0, -1);
    return /[^/]\/$/.test(url) && !url.includes('?') && !audit.findPageByUrl(urlWithoutSlash) ? urlWithoutSlash : url;
  }
  return {
    getKey,
    getParentKey(key) {
      if (key.includes('?')) return getKey(removeQuery(key));
      return key === getOrigin(`${key}/`) ? null : key.slice(0, key.lastIndexOf('/'));
    },
    getName: ({ key, page, parent }) => (page?.url ?? `${key}/`).slice(parent?.key.length),
  };
}

/** Sorts nodes with children before leaf nodes, and then by key. */
const compareParentsFirst = (a: SiteTreeNode, b: SiteTreeNode): number =>
  Math.sign(b.children.length) - Math.sign(a.children.length) || (a.key < b.key ? -1 : 1);

/**
 * Builds a tree that contains each page of `audit` once. Avoids recursion, because pagination creates paths that are
 * thousands of nodes deep.
 */
export function buildSiteTree(audit: Audit, grouping: TreeGrouping): SiteTree {
  const layout = grouping === 'clicks' ? createClickPathLayout(audit) : createDirectoryLayout(audit);
  const nodesByKey = new Map<string, SiteTreeNode>();
  const getOrCreateNode = (key: string): SiteTreeNode =>
    nodesByKey.getOrInsertComputed(key, () => ({
      key,
      name: '',
      page: null,
      deadEnd: null,
      parent: null,
      children: [],
      size: 0,
      descendantStatusCounts: { good: 0, skipped: 0, warning: 0, error: 0, unknown: 0 },
      descendantDeadEndBits: 0,
    }));
  const deadEndCounts: SiteTree['deadEndCounts'] = {};
  for (const page of audit.pages) {
    const node = getOrCreateNode(layout.getKey(page.url));
    node.page = page;
    node.size = 1;
    node.deadEnd = getTerminalNodeKind(audit, page);
    if (node.deadEnd) deadEndCounts[node.deadEnd] = (deadEndCounts[node.deadEnd] ?? 0) + 1;
  }

  const roots: SiteTreeNode[] = [];
  // The loop also visits the directory nodes that it adds to `nodesByKey`.
  for (const node of nodesByKey.values()) {
    const parentKey = layout.getParentKey(node.key);
    node.parent = parentKey === null ? null : getOrCreateNode(parentKey);
    node.name = layout.getName(node);
    (node.parent?.children ?? roots).push(node);
  }

  const breadthFirstNodes = [...roots];
  for (const { children } of breadthFirstNodes) {
    for (const child of children.sort(compareParentsFirst)) breadthFirstNodes.push(child);
  }
  for (const {
    parent,
    page,
    size,
    descendantStatusCounts,
    deadEnd,
    descendantDeadEndBits,
  } of breadthFirstNodes.reverse()) {
    if (!parent) continue;
    parent.size += size;
    parent.descendantDeadEndBits |= descendantDeadEndBits | getTerminalNodeBit(deadEnd);
    for (const level of STATUS_LEVELS) parent.descendantStatusCounts[level] += descendantStatusCounts[level];
    if (page) parent.descendantStatusCounts[getStatusLevel(page)]++;
  }
  return { roots, nodesByKey, deadEndCounts };
}
