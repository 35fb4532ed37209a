import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { migrateBatch, migrateRun } from '../../core/model/migrations/version-1.ts';
import type { Run } from '../../core/model/run.ts';
import type { RecordBatch } from '../../core/model/site.ts';
import type { StoredText } from '../../core/model/stored-text.ts';

export const DATABASE_NAME = 'crawlsight';
export const DATABASE_VERSION = 2;

export type BatchKey = [runId: string, sequence: number];

interface DatabaseSchema extends DBSchema {
  runs: { key: string; value: Run };
  /** A batch without its links and texts. */
  facts: { key: BatchKey; value: Omit<RecordBatch, 'links' | 'texts'> };
  links: { key: BatchKey; value: RecordBatch['links'] };
  texts: { key: [runId: string, pageId: number]; value: StoredText };
}

export type Database = IDBPDatabase<DatabaseSchema>;

export const STORE_NAMES = ['runs', 'facts', 'links', 'texts'] as const;

/** Returns the key range of all records of `runId` in an object store, starting at `firstSequence`. */
export const getRunKeyRange = (runId: string, firstSequence = 0): IDBKeyRange =>
  IDBKeyRange.bound([runId, firstSequence], [runId, Infinity]);

type UpgradeTransaction = IDBPTransaction<DatabaseSchema, (typeof STORE_NAMES)[number][], 'versionchange'>;

/** A failure aborts `transaction`, which leaves the database whole at version 1. */
async function migrateFromVersion1(transaction: UpgradeTransaction): Promise<void> {
  try {
    for await (const cursor of transaction.objectStore('runs')) await cursor.update(migrateRun(cursor.value) as Run);
    for await (const cursor of transaction.objectStore('facts')) {
      await cursor.update(migrateBatch(cursor.value) as DatabaseSchema['facts']['value']);
    }
  } catch (error) {
    console.error(error);
    // A failed request has already aborted the transaction.
    if (!(error instanceof DOMException)) transaction.abort();
  }
}

let databasePromise: Promise<Database> | undefined;

export function openDatabase(): Promise<Database> {
  const resetConnection = (): void => void (databasePromise = undefined);
  return (databasePromise ??= openDB<DatabaseSchema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(db, oldVersion, _newVersion, transaction) {
      if (oldVersion === 1) return void migrateFromVersion1(transaction);
      db.createObjectStore('runs', { keyPath: 'id' });
      db.createObjectStore('facts');
      db.createObjectStore('links');
      db.createObjectStore('texts');
    },
    blocking(_currentVersion, _requestedVersion, event) {
      (event.target as IDBDatabase).close();
      resetConnection();
    },
    terminated: resetConnection,
  }).catch((error: unknown) => {
    resetConnection();
    if (!(error instanceof DOMException) || error.name !== 'VersionError') throw error;
    throw new Error(
      `The database is newer than the supported version ${DATABASE_VERSION}. Update Crawlsight; no data was changed.`,
    );
  }));
}
