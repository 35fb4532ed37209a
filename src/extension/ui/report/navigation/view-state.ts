/**
 * The state of every view. Filters and selections are parameters of the URL fragment. Scroll offsets, expanded rows and
 * each view's last fragment are in `sessionStorage`, by site.
 */
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { StateStore } from '../../components/use-retained-state.tsx';
import { captureScrollOffsets, restoreScrollOffsets, type ScrollOffset } from './scroll-offsets.ts';
import { formatViewHash, parseViewHash, type ViewLocation, type ViewParameters } from './view-hash.ts';

interface SessionState {
  lastHashByViewId: Record<string, string>;
  /** The scroll offsets of the most recently left fragments, oldest first. */
  scrollHistory: [hash: string, offsets: ScrollOffset[]][];
  retainedValues: Record<string, unknown>;
}

const MAX_SCROLL_HISTORY_LENGTH = 100;
/** The `history.state` of an entry that was displayed before, which distinguishes Back and Forward from a link. */
const VISITED_ENTRY_STATE = 'visited';
const searchParams = new URLSearchParams(location.search);
/** The standalone list page has no sidebar, and its URL needs no fragment. */
const DEFAULT_VIEW_ID = searchParams.has('list') && !searchParams.has('site') ? 'list' : undefined;
const STORAGE_KEY = `view-state ${searchParams.get('site') ?? ''}`;

const session: SessionState = {
  lastHashByViewId: {},
  scrollHistory: [],
  retainedValues: {},
  ...(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<SessionState>),
};
const currentLocation = signal(parseViewHash(location.hash, DEFAULT_VIEW_ID));

export const viewLocation: ReadonlySignal<ViewLocation> = currentLocation;
export const currentViewId: ReadonlySignal<string> = computed(() => currentLocation.value.viewId);

/** Holds what the user has expanded in each view. */
export const viewStateStore: StateStore = {
  getValue: (key) => session.retainedValues[key],
  setValue: (key, value) => void (session.retainedValues[key] = value),
};

/** Returns the parameter `name` of the displayed view, or an empty string. The calling component subscribes to it. */
export const getViewParameter = (name: string): string => currentLocation.value.parameters[name] ?? '';

/** Applies `changes` to the parameters of the displayed view without adding a history entry. */
export function updateViewParameters(changes: ViewParameters): void {
  const { viewId, parameters } = currentLocation.peek();
  currentLocation.value = { viewId, parameters: { ...parameters, ...changes } };
  history.replaceState(history.state, '', formatViewHash(currentLocation.peek()));
}

/** Returns the fragment that opens the view `viewId` in its last state. */
export const getLastViewHash = (viewId: string): string =>
  viewId === currentViewId.value
    ? formatViewHash(currentLocation.value)
    : (session.lastHashByViewId[viewId] ?? `#${viewId}`);

function recordCurrentView(): void {
  const hash = formatViewHash(currentLocation.peek());
  session.lastHashByViewId[currentViewId.peek()] = hash;
  const otherEntries = session.scrollHistory.filter(([entryHash]) => entryHash !== hash);
  session.scrollHistory = [...otherEntries.slice(1 - MAX_SCROLL_HISTORY_LENGTH), [hash, captureScrollOffsets()]];
}

/** Displays the view that the URL names, and restores its scroll offsets if the user is returning to it. */
function applyLocationHash(): void {
  const nextLocation = parseViewHash(location.hash, DEFAULT_VIEW_ID);
  const hash = formatViewHash(nextLocation);
  const isReturning = history.state === VISITED_ENTRY_STATE || hash === session.lastHashByViewId[nextLocation.viewId];
  history.replaceState(VISITED_ENTRY_STATE, '');
  currentLocation.value = nextLocation;
  restoreScrollOffsets((isReturning && new Map(session.scrollHistory).get(hash)) || []);
}

function saveSession(): void {
  recordCurrentView();
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(session));
}

/** Deletes the stored state of all sites' views in this tab, and stops storing it. */
export function eraseViewState(): void {
  removeEventListener('pagehide', saveSession);
  sessionStorage.clear();
}

applyLocationHash();
addEventListener('hashchange', () => {
  recordCurrentView();
  applyLocationHash();
});
addEventListener('pagehide', saveSession);
