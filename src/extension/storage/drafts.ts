import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { removeUserInfo } from '../../core/url/user-info.ts';

const draftSchema = v.object({
  text: v.string(),
  /** The text of the live robots.txt when the draft was created, or null if it could not be read. */
  base: v.nullable(v.string()),
});

export type StoredRobotsDraft = v.InferOutput<typeof draftSchema>;

/** The user's input in the robots.txt tester for one origin. */
export interface StoredTesterState {
  /** The draft that Reset or a new crawl last replaced. */
  previousDraft: StoredRobotsDraft | null;
  draft: StoredRobotsDraft | null;
  /** URLs to test, as the user pasted them. */
  pasted: string;
}

export const EMPTY_TESTER_STATE: StoredTesterState = { previousDraft: null, draft: null, pasted: '' };

/**
 * Returns the storage key of `field`. Fields are stored separately, so that editing the draft does not rewrite a long
 * URL list.
 */
const getStorageKey = (field: string, origin: string): string => `${field} ${origin}`;

const parseDraft = (value: unknown): StoredRobotsDraft | null => (v.is(draftSchema, value) ? value : null);

export async function loadTesterState(origin: string): Promise<StoredTesterState> {
  const keys = ['previousDraft', 'draft', 'pasted'].map((field) => getStorageKey(field, origin));
  const storedValues = await browser.storage.local.get(keys);
  const [previousDraft, draft, pasted] = keys.map((key) => storedValues[key]);
  return {
    previousDraft: parseDraft(previousDraft),
    draft: parseDraft(draft),
    pasted: typeof pasted === 'string' ? pasted : '',
  };
}

export async function saveTesterState(origin: string, changes: Partial<StoredTesterState>): Promise<void> {
  if (browser.extension.inIncognitoContext) throw new Error('Nothing is stored from a private window.');
  const sanitizedChanges = changes.pasted ? { ...changes, pasted: removeUserInfo(changes.pasted) } : changes;
  for (const [field, value] of Object.entries(sanitizedChanges)) {
    const key = getStorageKey(field, origin);
    await (value ? browser.storage.local.set({ [key]: value }) : browser.storage.local.remove(key));
  }
}
