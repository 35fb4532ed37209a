import type { Audit } from './audit.ts';

const DAMPING_FACTOR = 0.85;
const MAX_ITERATIONS = 30;
/** The mean rank change per page at which iteration stops. It is far below the resolution of the 0 to 100 scale. */
const CONVERGENCE_THRESHOLD = 1e-4;

/**
 * Returns, for each page, the indexes of the pages that it passes rank to: its followed links, or else only its
 * redirect or canonical target.
 */
function buildAdjacencyLists(audit: Audit, pageIndexById: Int32Array): Uint32Array[] {
  return audit.pages.map((page) => {
    const targets: number[] = [];
    const expectedKind =
      page.reason === 'redirect' ? 'redirect' : page.reason === 'canonicalised' ? 'canonical' : 'link';
    audit.view.forEachEdge(page.id, page, (target, kind, isFollowed) => {
      if (isFollowed && kind === expectedKind && pageIndexById[target]! >= 0) targets.push(pageIndexById[target]!);
    });
    return new Uint32Array(targets);
  });
}

function computePageRank(adjacencyLists: Uint32Array[]): Float64Array {
  let ranks = new Float64Array(adjacencyLists.length).fill(1);
  for (
    let iteration = 0, delta = Infinity;
    iteration < MAX_ITERATIONS && delta > CONVERGENCE_THRESHOLD * adjacencyLists.length;
    iteration++
  ) {
    const nextRanks = new Float64Array(adjacencyLists.length).fill(1 - DAMPING_FACTOR);
    for (let pageIndex = 0; pageIndex < adjacencyLists.length; pageIndex++) {
      const targets = adjacencyLists[pageIndex]!;
      const share = (DAMPING_FACTOR * ranks[pageIndex]!) / targets.length;
      for (let targetIndex = 0; targetIndex < targets.length; targetIndex++) nextRanks[targets[targetIndex]!]! += share;
    }
    delta = nextRanks.reduce((sum, rank, pageIndex) => sum + Math.abs(rank - ranks[pageIndex]!), 0);
    ranks = nextRanks;
  }
  return ranks;
}

const linkValueCache = new WeakMap<Audit, (id: number) => number>();

/**
 * Returns a function that maps a URL id to its internal PageRank, on a logarithmic scale from 0 (no followed inlinks)
 * to 100 (the highest rank).
 */
export function getLinkValueLookup(audit: Audit): (id: number) => number {
  return linkValueCache.getOrInsertComputed(audit, () => {
    const pageIndexById = new Int32Array(audit.site.urls.length).fill(-1);
    audit.pages.forEach(({ id }, pageIndex) => (pageIndexById[id] = pageIndex));
    const logRanks = computePageRank(buildAdjacencyLists(audit, pageIndexById)).map((rank) =>
      Math.log(rank / (1 - DAMPING_FACTOR)),
    );
    const maxLogRank = logRanks.reduce((max, value) => Math.max(max, value), 0);
    return (id) => (maxLogRank > 0 ? Math.round((100 * (logRanks[pageIndexById[id] ?? -1] ?? 0)) / maxLogRank) : 0);
  });
}
