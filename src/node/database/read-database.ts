import type { DatabaseSync } from 'node:sqlite';
import { addBatchRecord, createParsedRun, type ParsedRunFile } from '../../core/formats/run-file/read-run-file.ts';
import { CorruptFileError } from '../../core/formats/run-file/run-file.ts';
import { createEmptyBatch } from '../../core/model/site.ts';
import type { StoredText } from '../../core/model/stored-text.ts';
import { createDamagedError, toDatabaseError } from './database-file.ts';

const parseColumn = (value: unknown): unknown => JSON.parse(String(value));

function readRows(database: DatabaseSync, includesTexts: boolean): ParsedRunFile {
  const iterateRows = (query: string) => database.prepare(query).iterate();
  const parsedRun = createParsedRun({ run: parseColumn(database.prepare('SELECT record FROM run').get()?.record) });
  const addBatch = (fields: unknown): void =>
    addBatchRecord(parsedRun, { batch: { ...createEmptyBatch(), ...(fields as object) } });
  // Row 0 is the start URL, which every site has. URLs and anchor texts come first, because pages refer to their ids.
  addBatch({ urls: Array.from(iterateRows('SELECT url FROM urls WHERE id > 0 ORDER BY id'), ({ url }) => url) });
  if (database.prepare('SELECT max(id) AS id FROM urls').get()!.id !== parsedRun.site.urls.length - 1)
    throw new CorruptFileError('some of its URLs are missing or repeated');
  for (const { record } of iterateRows('SELECT record FROM batches ORDER BY sequence')) addBatch(parseColumn(record));
  for (const row of iterateRows('SELECT record, packed_links, anchor_ids FROM pages ORDER BY sequence')) {
    addBatch({
      pages: [parseColumn(row.record)],
      links: [parseColumn(row.packed_links)],
      anchorIds: [parseColumn(row.anchor_ids)],
    });
  }
  if (includesTexts)
    for (const row of iterateRows('SELECT url_id, blocks FROM texts'))
      parsedRun.texts.set(row.url_id as number, row.blocks as StoredText);
  return parsedRun;
}

/** Reads and validates the run in `database`, which is the file at `path`. */
export function readDatabase(path: string, database: DatabaseSync, includesTexts: boolean): ParsedRunFile {
  try {
    return readRows(database, includesTexts);
  } catch (error) {
    if (error instanceof CorruptFileError) throw createDamagedError(path, error.detail);
    throw error instanceof SyntaxError
      ? createDamagedError(path, 'a record is not JSON')
      : toDatabaseError(path, error);
  }
}
