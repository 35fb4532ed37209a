import browser from 'webextension-polyfill';

/** Each column has its own key, so that changes to two columns cannot overwrite each other. */
const getStorageKey = (columnId: string): string => `page-column ${columnId}`;

/**
 * Returns whether the user has shown or hidden each of `columnIds` in the Pages table. Never rejects, so that a storage
 * error does not prevent the table from being displayed.
 */
export async function loadColumnVisibility(columnIds: string[]): Promise<Record<string, boolean | undefined>> {
  const stored: Record<string, unknown> = await browser.storage.local
    .get(columnIds.map(getStorageKey))
    .catch(() => ({}));
  return Object.fromEntries(columnIds.map((id) => [id, stored[getStorageKey(id)] as boolean | undefined]));
}

export const saveColumnVisibility = (columnId: string, isVisible: boolean): Promise<void> =>
  browser.storage.local.set({ [getStorageKey(columnId)]: isVisible });
