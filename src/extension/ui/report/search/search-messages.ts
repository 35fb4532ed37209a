import type { SearchMatch } from '../../../../core/audit/search/page-search.ts';
import type { TextKey } from '../../../storage/texts.ts';

/** A search request for the worker. Each request supersedes the previous one. */
export interface SearchWorkerRequest {
  runId: string;
  /** The HTML pages. The worker loads the text of each page whose reading it has not cached yet. */
  pages: (TextKey & { title: string })[];
  terms: string[];
}

export type SearchWorkerResponse =
  | { type: 'progress'; loadedCount: number; totalCount: number }
  | { type: 'matches'; terms: string[]; matches: Map<number, SearchMatch>; searchedCount: number }
  | { type: 'fault'; message: string };
