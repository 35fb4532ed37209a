import type { Audit } from '../../audit/audit.ts';
import type { Answer } from '../../verdict/bots/bot-profile.ts';
import { classifyPlaceholder, type PlaceholderKind } from '../../verdict/placeholder-page.ts';
import type { Reason, Verdict } from '../../verdict/verdict.ts';
import { getLinkReachability } from './link-reachability.ts';
import { ProseIndex } from './prose-index.ts';

const STORED_SAMPLE_COUNT = 8;

/** The data of an HTML page that a later run needs to determine whether its content was edited or lost. */
export interface ContentFingerprint {
  h1: string | null;
  textHash: number;
  textLength: number;
  proseLength: number;
  /** The estimated character count of the prose that occurs on no other indexable page. */
  uniqueProseLength: number;
  /** The smallest sketch samples of that prose, in base 36, separated by spaces. */
  samples: string;
  linkCount: number;
  placeholder: PlaceholderKind | null;
}

/** The baseline side of a comparison. A JSON report contains one snapshot for each page. */
export interface PageSnapshot {
  url: string;
  status: number | null;
  index: Answer;
  follow: Answer;
  reason: Reason;
  title: string | null;
  redirectsTo: string | null;
  /** The target of a delayed refresh. Absent in reports of version 0.1.0. */
  refreshesTo?: string | null;
  /** Absent in reports of version 0.1.0. */
  mediaType?: string | null;
  /** Null unless the page is HTML and `isContentPage`. Absent in reports of version 0.1.0. */
  content?: ContentFingerprint | null;
  /** True if the page is reachable from the start URL through followed links. Absent in reports of version 0.1.0. */
  reachableByLinks?: boolean;
  /** True if the snapshot is of the rendered DOM. Absent in reports of version 0.1.0. */
  rendered?: boolean;
}

/** Returns true if the page is indexable, or may be once its scripts have run. */
export const isContentPage = ({ index, reason }: Pick<Verdict, 'index' | 'reason'>): boolean =>
  index === 'yes' || reason === 'needs-rendering';

export const encodeSample = (sample: number): string => sample.toString(36);

function createFingerprint(page: Verdict, proseIndex: ProseIndex): ContentFingerprint | null {
  if (!page.record?.html || !isContentPage(page)) return null;
  const { html, linkCount } = page.record;
  const uniqueProse = proseIndex.measureUniqueProse(html);
  return {
    h1: html.h1,
    textHash: html.textHash,
    textLength: html.textLength,
    proseLength: html.proseLength,
    uniqueProseLength: uniqueProse.length,
    samples: uniqueProse.samples.slice(0, STORED_SAMPLE_COUNT).map(encodeSample).join(' '),
    linkCount,
    placeholder: classifyPlaceholder(html),
  };
}

/** Returns a snapshot of each of `pages`, in the same order. */
export function createSnapshots(audit: Audit, pages: Verdict[] = audit.pages): Required<PageSnapshot>[] {
  const proseIndex = new ProseIndex(pages.filter(isContentPage));
  return pages.map((page) => ({
    url: page.url,
    status: page.record?.status ?? null,
    index: page.index,
    follow: page.follow,
    reason: page.reason,
    title: page.record?.html?.title ?? null,
    redirectsTo: page.evidence.redirect?.targetUrl ?? null,
    refreshesTo: page.evidence.delayedRefresh?.url ?? null,
    mediaType: page.record?.mediaType ?? null,
    content: createFingerprint(page, proseIndex),
    reachableByLinks: getLinkReachability(audit, page.url) === 'yes',
    rendered: page.renderState === 'rendered',
  }));
}
