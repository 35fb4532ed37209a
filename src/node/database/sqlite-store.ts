import { rmSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import type { ParsedRunFile } from '../../core/formats/run-file/read-run-file.ts';
import type { Run } from '../../core/model/run.ts';
import type { RecordBatch, Site } from '../../core/model/site.ts';
import type { Store } from '../../crawler/ports.ts';
import { createDatabaseFile, isDiskFullError, openDatabaseFile, toDatabaseError } from './database-file.ts';
import { readDatabase } from './read-database.ts';

/** A database that is open for one crawl. `parsedRun.site` must be the site that the crawl adds its records to. */
export interface SqliteStore extends Store, Disposable {
  parsedRun: ParsedRunFile;
}

const serializeNumbers = (numbers: Uint32Array): string => `[${numbers.join()}]`;

const isEmptyField = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);

function createCommitFunction(database: DatabaseSync, site: Site): (run: Run, batch: RecordBatch | null) => void {
  const updateRun = database.prepare('UPDATE run SET record = ?');
  const insertUrl = database.prepare('INSERT INTO urls (url) VALUES (?)');
  // A refetched page keeps its sequence number, as it keeps its position in `Site.pages`.
  const upsertPage = database.prepare(`INSERT INTO pages (url_id, record, packed_links, anchor_ids) VALUES (?, ?, ?, ?)
    ON CONFLICT (url_id) DO UPDATE
    SET record = excluded.record, packed_links = excluded.packed_links, anchor_ids = excluded.anchor_ids`);
  const upsertText = database.prepare('REPLACE INTO texts VALUES (?, ?)');
  const insertBatch = database.prepare('INSERT INTO batches (record) VALUES (?)');

  function insertRecords({ urls, pages, links, anchorIds, texts, ...otherFields }: RecordBatch): void {
    for (const url of urls) insertUrl.run(url);
    for (const [index, record] of pages.entries()) {
      const pageAnchorIds = anchorIds?.[index];
      upsertPage.run(
        site.getUrlId(record.url)!,
        JSON.stringify(record),
        serializeNumbers(links[index]!),
        pageAnchorIds ? serializeNumbers(pageAnchorIds) : null,
      );
    }
    for (const [id, text] of texts) upsertText.run(id, text);
    // An empty `searchConsole` is significant: it removes the imports.
    const fields = Object.entries(otherFields).filter(
      ([name, value]) => name === 'searchConsole' || !isEmptyField(value),
    );
    if (fields.length > 0) insertBatch.run(JSON.stringify(Object.fromEntries(fields)));
  }

  return (run, batch) => {
    database.exec('BEGIN');
    try {
      updateRun.run(JSON.stringify(run));
      if (batch) insertRecords(batch);
      database.exec('COMMIT');
    } finally {
      if (database.isTransaction) database.exec('ROLLBACK');
    }
  };
}

/** Returns a store over the open `file`, which it then owns. */
function createStore(path: string, file: ReturnType<typeof openDatabaseFile>, parsedRun: ParsedRunFile): SqliteStore {
  const { database } = file;
  let commitRecords: ReturnType<typeof createCommitFunction> | undefined;
  return {
    parsedRun,
    storesText: true,
    async commit(run, batch) {
      try {
        // A write-ahead log survives the death of the process without a sync for each commit.
        if (!commitRecords) database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
        commitRecords ??= createCommitFunction(database, parsedRun.site);
        commitRecords(run, batch);
      } catch (error) {
        if (!isDiskFullError(error)) throw toDatabaseError(path, error);
        // Without a batch only the stop reason is lost, and a run without one can be resumed.
        if (batch) throw new DOMException(`${path} could not be written.`, 'QuotaExceededError');
      }
    },
    [Symbol.dispose]() {
      try {
        // Leave one file, which can be copied alone and read from a read-only directory.
        if (!commitRecords) return;
        database.exec('PRAGMA journal_mode = DELETE');
        // A read-only connection to a killed crawl leaves this file.
        rmSync(`${path}-shm`, { force: true });
      } catch (error) {
        if (!isDiskFullError(error)) throw error;
      } finally {
        file[Symbol.dispose]();
      }
    },
  };
}

/** Opens the database at `path` to continue its crawl. It is not modified until the first commit. */
export function openSqliteStore(path: string, includesTexts: boolean): SqliteStore {
  using stack = new DisposableStack();
  const file = stack.use(openDatabaseFile(path, true));
  const store = createStore(path, file, readDatabase(path, file.database, includesTexts));
  stack.move();
  return store;
}

/** Creates the database at `path` for `parsedRun`, none of whose records is stored yet. */
export function createSqliteStore(path: string, parsedRun: ParsedRunFile): SqliteStore {
  const { run } = parsedRun;
  createDatabaseFile(path, (database) => {
    database.prepare('INSERT INTO run VALUES (1, ?)').run(JSON.stringify(run));
    database.prepare('INSERT INTO urls VALUES (0, ?)').run(run.settings.startUrl);
  });
  return createStore(path, openDatabaseFile(path, true), parsedRun);
}
