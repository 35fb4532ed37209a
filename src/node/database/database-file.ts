import fs from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { APPLICATION_ID, SCHEMA, SCHEMA_VERSION } from './schema.ts';

const SQLITE_HEADER = 'SQLite format 3\0';
/** Primary result codes, from sqlite.org/rescode.html. */
const RESULT_CODES = { busy: 5, readOnly: 8, ioError: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/** The real paths of the databases that this process has open. */
const openPaths = new Set<string>();

const getResultCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

/** Returns true if a write failed for lack of space. A quota or a file size limit is reported as an I/O error. */
export const isDiskFullError = (error: unknown): boolean =>
  [RESULT_CODES.full, RESULT_CODES.ioError].includes(getResultCode(error));

export const createDamagedError = (path: string, detail: string): CrawlsightError =>
  new CrawlsightError(`${path} is damaged: ${detail}. Nothing was changed.`);

const createInUseError = (path: string): CrawlsightError =>
  new CrawlsightError(`${path} is in use by another crawl or program. Wait until that has ended.`);

const createForeignError = (path: string): CrawlsightError =>
  new CrawlsightError(`${path} is not a Crawlsight database. Nothing was changed.`);

/** Converts a SQLite error on the file at `path` to a `CrawlsightError`. Returns any other error unchanged. */
export function toDatabaseError(path: string, error: unknown): unknown {
  const code = getResultCode(error);
  if (code === 0) return error;
  const { message } = error as Error;
  if (code === RESULT_CODES.busy) return createInUseError(path);
  if (code === RESULT_CODES.notADatabase) return createForeignError(path);
  const isAccessError = code === RESULT_CODES.readOnly || code === RESULT_CODES.cannotOpen || isDiskFullError(error);
  return isAccessError
    ? new CrawlsightError(`${path} could not be opened: ${message}.`)
    : createDamagedError(path, message);
}

/** Returns true if `path` is a regular file that starts as a SQLite database does. */
export function isSqliteFile(path: string): boolean {
  try {
    if (!fs.statSync(path).isFile()) return false;
    // Closing any descriptor of a file releases all of this process's POSIX locks on it.
    if (openPaths.has(fs.realpathSync(path))) return true;
    const descriptor = fs.openSync(path, 'r');
    const header = Buffer.alloc(SQLITE_HEADER.length);
    fs.readSync(descriptor, header);
    fs.closeSync(descriptor);
    return header.toString('latin1') === SQLITE_HEADER;
  } catch {
    // The reader of the other file types reports why the file is unreadable.
    return false;
  }
}

/** `node:sqlite` is loaded on demand, so that other commands start without it. */
const connect = (path: string, readOnly: boolean): DatabaseSync =>
  new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { readOnly });

/**
 * Creates the database at `path`, with the rows that `insertRows` adds. It is built beside `path` and then linked, so
 * that the file is whole whenever it exists.
 */
export function createDatabaseFile(path: string, insertRows: (database: DatabaseSync) => void): void {
  const createExistsError = (): CrawlsightError =>
    new CrawlsightError(`${path} already exists. To continue its crawl, use --resume. Otherwise name another file.`);
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (stats && !(stats.isFile() && stats.size === 0)) throw createExistsError();
  const temporaryPath = `${path}.${process.pid}.tmp`;
  try {
    {
      using database = connect(temporaryPath, false);
      database.exec(`PRAGMA journal_mode = MEMORY; BEGIN; ${SCHEMA}`);
      insertRows(database);
      database.exec('COMMIT');
    }
    if (stats) fs.rmSync(path);
    // SQLite would apply the write-ahead log of a deleted database to the new one.
    if (!fs.existsSync(path))
      for (const suffix of ['-wal', '-shm', '-journal']) fs.rmSync(path + suffix, { force: true });
    fs.linkSync(temporaryPath, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') throw createExistsError();
    throw new CrawlsightError(`${path} could not be created: ${(error as Error).message}.`);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

function assertSupportedFile(path: string, database: DatabaseSync): void {
  const readPragma = (name: string): unknown => Object.values(database.prepare(`PRAGMA ${name}`).get()!)[0];
  if (readPragma('application_id') !== APPLICATION_ID) throw createForeignError(path);
  const version = readPragma('user_version') as number;
  if (version > SCHEMA_VERSION) {
    throw new CrawlsightError(
      `${path} has database version ${version}, which is newer than the supported version ${SCHEMA_VERSION}. Update Crawlsight; nothing was changed.`,
    );
  }
  if (readPragma('quick_check(1)') !== 'ok') throw createDamagedError(path, 'SQLite’s integrity check failed');
}

/** Opens and verifies the database at `path`. A writable connection locks out all others until it is disposed of. */
export function openDatabaseFile(path: string, isWritable: boolean): { database: DatabaseSync } & Disposable {
  if (!fs.existsSync(path)) throw new CrawlsightError(`${path} could not be read: there is no such file.`);
  if (!isSqliteFile(path)) throw createForeignError(path);
  const realPath = fs.realpathSync(path);
  if (openPaths.has(realPath)) throw createInUseError(path);
  using stack = new DisposableStack();
  try {
    const database = stack.use(connect(path, !isWritable));
    openPaths.add(realPath);
    stack.defer(() => openPaths.delete(realPath));
    if (isWritable) database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    assertSupportedFile(path, database);
    const resources = stack.move();
    return { database, [Symbol.dispose]: () => resources.dispose() };
  } catch (error) {
    throw toDatabaseError(path, error);
  }
}
