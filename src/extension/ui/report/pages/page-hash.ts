import { formatViewHash, type ViewLocation } from '../navigation/view-hash.ts';

/**
 * The state of the Pages view. It is stored in the URL fragment, so it survives Back and reload. An empty string means
 * unset.
 */
export interface PageQuery {
  search: string;
  /** An outcome, optionally with a cause, such as `skipped` or `skipped:Redirect`. */
  outcome: string;
  /** A status class such as `4xx`, a status code, or `none`. */
  status: string;
  /** The name of a query parameter that the URL must have. */
  parameter: string;
  /** `parameter` while the table of query parameters is displayed. */
  group: string;
  depth: string;
  sitemap: string;
  via: string;
  /** A column ID, prefixed with `-` for descending order. */
  sort: string;
  /** The URL of the page whose detail panel is open. */
  url: string;
}

export const EMPTY_PAGE_FILTERS = {
  search: '',
  outcome: '',
  status: '',
  parameter: '',
  depth: '',
  sitemap: '',
  via: '',
};
const EMPTY_QUERY: PageQuery = { ...EMPTY_PAGE_FILTERS, group: '', sort: '', url: '' };

export const formatPagesHash = (query: Partial<PageQuery>): string =>
  formatViewHash({ viewId: 'pages', parameters: query });

/** Returns the URL fragment that opens the detail panel for `url` in the Pages view. */
export const formatPageDetailHash = (url: string): string => formatPagesHash({ url });

/** Returns the query of the Pages view. All fields are empty for the location of another view. */
export const getPageQuery = ({ viewId, parameters }: ViewLocation): PageQuery =>
  viewId === 'pages' ? { ...EMPTY_QUERY, ...parameters } : EMPTY_QUERY;
