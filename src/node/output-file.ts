import * as fs from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

/** The content of a file, or a generator of its chunks. */
export type FileContent = string | Uint8Array | Generator<string, void>;

export const getContentChunks = (content: FileContent): Iterable<string | Uint8Array> =>
  typeof content === 'string' || content instanceof Uint8Array ? [content] : content;

/** Matches the paths of open file descriptors. A rename would detach the file from the process that has it open. */
const DESCRIPTOR_PATH = /^\/(?:dev\/(?:std(?:out|err)$|fd\/)|proc\/[^/]+\/fd\/)/;
const STANDARD_OUTPUT_PATH = /^\/(?:dev\/stdout|(?:dev|proc\/self)\/fd\/1)$/;

export const isStandardOutputPath = (path: string): boolean => STANDARD_OUTPUT_PATH.test(path);

const getFileStats = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });

/** Returns true for a pipe, a device or a file descriptor, which is written in place. */
export const isStreamPath = (path: string): boolean =>
  DESCRIPTOR_PATH.test(resolve(path)) || getFileStats(path)?.isFile() === false;

/**
 * Returns the absolute path that a write to `path` modifies, following symbolic links even if their target is missing.
 */
export function resolveOutputPath(path: string): string {
  if (isStreamPath(path)) return resolve(path);
  if (getFileStats(path)) return fs.realpathSync.native(path);
  const directory = fs.realpathSync.native(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolveOutputPath(resolve(directory, fs.readlinkSync(path))) : join(directory, basename(path));
}

const createTemporaryPath = (targetPath: string): string =>
  join(dirname(targetPath), `.crawlsight-${crypto.randomUUID()}.tmp`);

/** Throws the predictable errors that `writeOutputFile` would throw for `path`. Modifies no file. */
export function assertPathWritable(path: string): void {
  const stats = getFileStats(path);
  if (stats?.isDirectory() || /[/\\]$/.test(path)) throw Object.assign(new Error(path), { code: 'EISDIR' });
  if (isStandardOutputPath(path)) return;
  if (stats || isStreamPath(path)) fs.accessSync(path, fs.constants.W_OK);
  if (isStreamPath(path)) return;
  const temporaryPath = createTemporaryPath(resolveOutputPath(path));
  fs.writeFileSync(temporaryPath, '', { flag: 'wx' });
  fs.rmSync(temporaryPath);
}

function copyPermissions({ uid, gid, mode }: fs.Stats, path: string): void {
  try {
    fs.chownSync(path, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // The user is not in the file's group, or the file system has no owners.
  }
  if (fs.statSync(path).mode !== mode) fs.chmodSync(path, mode);
}

function moveFile(sourcePath: string, targetPath: string): void {
  try {
    fs.renameSync(sourcePath, targetPath);
  } catch (error) {
    // A file that is bind-mounted into a container cannot be replaced, only overwritten.
    if ((error as NodeJS.ErrnoException).code !== 'EBUSY') throw error;
    fs.copyFileSync(sourcePath, targetPath);
  }
}

function createFile(path: string, content: FileContent, mode: number): void {
  const descriptor = fs.openSync(path, 'wx', mode);
  try {
    for (const chunk of getContentChunks(content)) fs.writeFileSync(descriptor, chunk);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Replaces `targetPath` with `content` synchronously, so that no signal handler runs while the temporary file exists.
 */
function replaceFile(targetPath: string, content: FileContent): void {
  const stats = getFileStats(targetPath);
  const temporaryPath = createTemporaryPath(targetPath);
  try {
    createFile(temporaryPath, content, stats?.mode ?? 0o666);
    if (stats) copyPermissions(stats, temporaryPath);
    moveFile(temporaryPath, targetPath);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

/**
 * Writes `content` to a temporary file and renames it to `path`, so that a failed or interrupted write preserves the
 * previous file.
 */
export async function writeOutputFile(path: string, content: FileContent): Promise<void> {
  if (isStreamPath(path)) await writeFile(path, content);
  else replaceFile(resolveOutputPath(path), content);
}
