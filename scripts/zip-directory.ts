import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { zipSync } from 'fflate';

/** Returns a reproducible zip archive of `directory`: the bytes depend only on the file names and contents. */
export function zipDirectory(directory: string): Uint8Array {
  const names = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(directory, join(parentPath, name)).replaceAll(sep, '/'))
    .sort();
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(directory, name))]));
  // The zip format stores local time, so a local date produces the same bytes in every time zone.
  return zipSync(files, { level: 9, mtime: new Date(2000, 0, 1, 12) });
}
