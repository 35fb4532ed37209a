import type { AuditedPage } from '../../core/audit/audit.ts';
import { selectBySource } from '../../core/model/rendered-page.ts';
import { decompressTextBlocks, type StoredText } from '../../core/model/stored-text.ts';
import type { TextBlock } from '../../core/parsers/html/html-record.ts';
import { getRunKeyRange, openDatabase } from './database.ts';

export const getStoredText = async (runId: string, pageId: number): Promise<StoredText | null> =>
  (await (await openDatabase()).get('texts', [runId, pageId])) ?? null;

/** Returns the text blocks of page `pageId`, or null if the page had no HTML. */
export async function readPageText(runId: string, pageId: number): Promise<TextBlock[] | null> {
  const storedText = await getStoredText(runId, pageId);
  return storedText && decompressTextBlocks(storedText);
}

/** Returns all stored texts of run `runId`, each with its page id. */
export async function getAllStoredTexts(runId: string): Promise<[pageId: number, text: StoredText][]> {
  const { store } = (await openDatabase()).transaction('texts');
  const [keys, texts] = await Promise.all([
    store.getAllKeys(getRunKeyRange(runId)),
    store.getAll(getRunKeyRange(runId)),
  ]);
  return keys.map(([, pageId], index) => [pageId, texts[index]!]);
}

/** Identifies one reading of a stored page. `fetchedAt` changes when the page is fetched again, as for rendering. */
export interface TextKey {
  runId: string;
  pageId: number;
  fetchedAt: number;
  isRendered: boolean;
}

/** Returns the key of the text that the bot gets from the fetched `page`. */
export const getTextKey = (runId: string, { id, record, renderState }: AuditedPage): TextKey => ({
  runId,
  pageId: id,
  fetchedAt: record!.fetchedAt,
  isRendered: renderState === 'rendered',
});

export async function readTextByKey({ runId, pageId, isRendered }: TextKey): Promise<TextBlock[] | null> {
  const blocks = await readPageText(runId, pageId);
  return blocks && selectBySource(blocks, isRendered);
}
