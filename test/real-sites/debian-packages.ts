import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CMS_PACKAGES = readFileSync(join(import.meta.dirname, 'debian-packages.txt'), 'utf8')
  .trim()
  .split('\n');

/** Returns the versions of `CMS_PACKAGES`, or null if one of them is not installed. */
export function getCmsPackageVersions(): string | null {
  const format = '--showformat=${db:Status-Status} ${Version}\n';
  const { status, stdout } = spawnSync('dpkg-query', ['--show', format, ...CMS_PACKAGES], { encoding: 'utf8' });
  if (status !== 0) return null;
  const lines = stdout.trim().split('\n');
  return lines.every((line) => line.startsWith('installed ')) ? stdout : null;
}
