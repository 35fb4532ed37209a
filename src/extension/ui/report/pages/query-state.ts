import { computed } from '@preact/signals';
import { updateViewParameters, viewLocation } from '../navigation/view-state.ts';
import { formatPagesHash, getPageQuery, type PageQuery } from './page-hash.ts';

/** The query parsed from the URL fragment. All fields are empty while another view is displayed. */
export const pageQuery = computed(() => getPageQuery(viewLocation.value));

export const formatUpdatedPagesHash = (changes: Partial<PageQuery>): string =>
  formatPagesHash({ ...pageQuery.value, ...changes });

/** Applies `changes` to the query without adding a history entry. Used for sorting, filtering and search input. */
export const updatePageQuery = (changes: Partial<PageQuery>): void => updateViewParameters(changes);

/**
 * Opens the detail panel for `url`, or closes it if `url` is empty. Adds a history entry, so Back reverts the change.
 */
export function openPageDetail(url: string): void {
  location.hash = formatUpdatedPagesHash({ url });
}
