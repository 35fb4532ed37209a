import type { Audit, AuditedPage } from './audit.ts';
import { NO_VALUE } from './reachability.ts';

export interface Inlink {
  sourcePage: AuditedPage;
  /** True if the bot follows this link. */
  isFollowed: boolean;
}

/** The links from fetched pages, indexed by target. Self-links are excluded. */
export interface LinkGraph {
  /** Returns the number of pages that link to the URL `id`. */
  countInlinks(id: number): number;
  /** Returns one inlink for each page that links to the URL `id`, in the order of `audit.pages`, up to `limit`. */
  getInlinks(id: number, limit?: number): Inlink[];
}

/**
 * Returns all links in compressed sparse row form. The inlinks of `id` are the elements of `packedSources` from
 * `startOffsets[id]` up to `startOffsets[id + 1]`.
 */
function buildInlinkIndex({ site, pages, view }: Audit): { startOffsets: Uint32Array; packedSources: Uint32Array } {
  const urlCount = site.urls.length;
  const lastSourceIds = new Int32Array(urlCount);
  const forEachLink = (
    visit: (sourcePage: AuditedPage, targetId: number, flags: number, isDuplicate: boolean) => void,
  ): void => {
    lastSourceIds.fill(NO_VALUE);
    for (const page of pages) {
      view.forEachLink(page.id, page, (targetId, flags) => {
        if (targetId === page.id || targetId >= urlCount) return;
        visit(page, targetId, flags, lastSourceIds[targetId] === page.id);
        lastSourceIds[targetId] = page.id;
      });
    }
  };
  const startOffsets = new Uint32Array(urlCount + 1);
  forEachLink((_sourcePage, targetId, _flags, isDuplicate) => {
    if (!isDuplicate) startOffsets[targetId + 1]!++;
  });
  for (let id = 0; id < urlCount; id++) startOffsets[id + 1]! += startOffsets[id]!;
  const packedSources = new Uint32Array(startOffsets[urlCount]!);
  const endOffsets = startOffsets.slice();
  forEachLink((sourcePage, targetId, flags, isDuplicate) => {
    if (!isDuplicate) packedSources[endOffsets[targetId]!++] = sourcePage.id << 1;
    if (sourcePage.followsLinks && flags === 0) packedSources[endOffsets[targetId]! - 1]! |= 1;
  });
  return { startOffsets, packedSources };
}

const linkGraphCache = new WeakMap<Audit, LinkGraph>();

export function getLinkGraph(audit: Audit): LinkGraph {
  return linkGraphCache.getOrInsertComputed(audit, () => {
    const { startOffsets, packedSources } = buildInlinkIndex(audit);
    const getPackedSources = (id: number): Uint32Array =>
      packedSources.subarray(startOffsets[id] ?? 0, startOffsets[id + 1] ?? 0);
    return {
      countInlinks: (id) => getPackedSources(id).length,
      getInlinks: (id, limit) =>
        Array.from(getPackedSources(id).subarray(0, limit), (packedSource) => ({
          sourcePage: audit.findPageById(packedSource >>> 1)!,
          isFollowed: (packedSource & 1) === 1,
        })),
    };
  });
}

/** Returns a shortest link path from the start page to `page`, inclusive, or an empty array if there is none. */
export function getClickPath(audit: Audit, page: AuditedPage): AuditedPage[] {
  const path: AuditedPage[] = [];
  let currentPage = page.depth === null ? undefined : page;
  for (; currentPage; currentPage = audit.findPageById(audit.reachability.parentIds[currentPage.id]!))
    path.push(currentPage);
  return path.reverse();
}
