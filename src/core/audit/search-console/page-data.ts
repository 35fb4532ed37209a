import { getSearchConsoleEntries, type SearchConsoleImport } from '../../model/search-console.ts';
import type { Audit } from '../audit.ts';
import { findGoogleState, getGoogleStateName, type GoogleState } from './google-states.ts';

export interface ImportedState {
  /** Null if the export's name for the state is unknown. */
  code: GoogleState | null;
  /** The English name, or the export's own name if `code` is null. */
  name: string;
}

const stateCache = new WeakMap<SearchConsoleImport, ImportedState | null>();

/** Returns the state of the URLs in `source`, or null if the export gives none. */
export const getImportState = (source: SearchConsoleImport): ImportedState | null =>
  stateCache.getOrInsertComputed(source, ({ kind, stateName }) => {
    const code = kind === 'indexed' ? 'indexed' : stateName === null ? null : findGoogleState(stateName);
    const name = code ? getGoogleStateName(code) : stateName;
    return name === null ? null : { code, name };
  });

/** Returns the imported clicks of `url`, or null if no Performance export lists it. */
export const getPageClicks = ({ site }: Audit, { url }: { url: string }): number | null =>
  getSearchConsoleEntries(site).get(url)?.clicks ?? null;

/** Returns the state that Google reported for `url`, or null if no indexing export gives one. */
export function getImportedState({ site }: Audit, { url }: { url: string }): ImportedState | null {
  const stateSource = getSearchConsoleEntries(site).get(url)?.stateSource;
  return stateSource ? getImportState(stateSource) : null;
}

export const hasImportedClicks = ({ site }: Audit): boolean =>
  site.searchConsole.some(({ kind }) => kind === 'performance');

export const hasImportedStates = ({ site }: Audit): boolean => site.searchConsole.some(getImportState);
