import { START_ID } from '../model/site.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { type EdgeKind, isAnnotationEdge, type SiteView } from './site-view.ts';

export const NO_VALUE = -1;
export const EDGE_KIND_BITS: Record<EdgeKind, number> = {
  link: 1,
  redirect: 2,
  canonical: 4,
  refresh: 8,
  hreflang: 16,
};

/** How a bot reaches each URL. Every array is indexed by URL id. */
export interface Reachability {
  /** The minimum number of clicks from the start URL, where a redirect adds 0; `NO_VALUE` if there is no link path. */
  depths: Int32Array;
  /** The id of the previous URL on the shortest path, or `NO_VALUE`. */
  parentIds: Int32Array;
  /** 1 if the URL is reachable from the start URL through links and redirects that the bot follows. */
  isFollowed: Uint8Array;
  /** 1 if the bot discovers the URL by any means, including sitemaps, canonicals and hreflang. */
  isDiscovered: Uint8Array;
  /** A mask of `EDGE_KIND_BITS` for the edges from fetched pages to the URL, whether or not the bot follows them. */
  incomingEdgeBits: Uint8Array;
}

/** Computes the reachability of every URL. `seedIds` are the ids of the URLs that the bot discovers without a link. */
export function computeReachability(
  view: SiteView,
  verdicts: ReadonlyMap<number, Verdict>,
  seedIds: Iterable<number>,
): Reachability {
  const { urls } = view.site;
  const depths = new Int32Array(urls.length).fill(NO_VALUE);
  const parentIds = new Int32Array(urls.length).fill(NO_VALUE);
  const incomingEdgeBits = new Uint8Array(urls.length);
  const forEachOutgoingEdge = (
    id: number,
    visit: (targetId: number, kind: EdgeKind, isEdgeFollowed: boolean) => void,
  ): void => {
    const verdict = verdicts.get(id);
    if (verdict) view.forEachEdge(id, verdict, visit);
  };

  /**
   * Assigns depths by breadth-first search from `sourceIds`, without changing the URLs that are set in `isFinalized`.
   */
  function propagateDepths(sourceIds: number[], isFinalized: Uint8Array | null): void {
    const idsByDepth: number[][] = [];
    for (const id of sourceIds) (idsByDepth[depths[id]!] ??= []).push(id);
    for (let depth = 0; depth < idsByDepth.length; depth++) {
      for (const id of idsByDepth[depth] ?? []) {
        if (depths[id] !== depth) continue;
        forEachOutgoingEdge(id, (targetId, kind, isEdgeFollowed) => {
          if (isAnnotationEdge(kind) || (isFinalized ? isFinalized[targetId] : !isEdgeFollowed)) return;
          const nextDepth = depth + Number(kind === 'link');
          if (depths[targetId] !== NO_VALUE && depths[targetId]! <= nextDepth) return;
          depths[targetId] = nextDepth;
          parentIds[targetId] = id;
          if (verdicts.has(targetId)) (idsByDepth[nextDepth] ??= []).push(targetId);
        });
      }
    }
  }

  // A site may have millions of links, so flag the pages that the later passes need to visit.
  const hasUnfollowedEdge = new Uint8Array(urls.length);
  const hasAnnotation = new Uint8Array(urls.length);
  for (const id of verdicts.keys()) {
    forEachOutgoingEdge(id, (targetId, kind, isEdgeFollowed) => {
      incomingEdgeBits[targetId]! |= kind === 'link' ? EDGE_KIND_BITS.link : EDGE_KIND_BITS[kind];
      if (!isEdgeFollowed) hasUnfollowedEdge[id] = 1;
      if (isAnnotationEdge(kind)) hasAnnotation[id] = 1;
    });
  }

  depths[START_ID] = 0;
  propagateDepths([START_ID], null);
  const isFollowed = Uint8Array.from(depths, (depth) => Number(depth !== NO_VALUE));
  // A link that the bot does not follow still counts toward the click depth.
  propagateDepths(
    [...verdicts.keys()].filter((id) => isFollowed[id] && hasUnfollowedEdge[id]),
    isFollowed,
  );

  const isDiscovered = isFollowed.slice();
  const queue = [
    ...[...seedIds].filter((id) => !isFollowed[id]),
    ...[...verdicts.keys()].filter((id) => isFollowed[id] && hasAnnotation[id]),
  ];
  for (const id of queue) isDiscovered[id] = 1;
  for (const id of queue) {
    forEachOutgoingEdge(id, (targetId, _kind, isEdgeFollowed) => {
      if (!isEdgeFollowed || isDiscovered[targetId]) return;
      isDiscovered[targetId] = 1;
      queue.push(targetId);
    });
  }
  return { depths, parentIds, isFollowed, isDiscovered, incomingEdgeBits };
}
