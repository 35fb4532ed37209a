import { hash } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

// Chromium stores an extension's data under its id, which it derives from the manifest's `key` or else from the
// directory path. A fixed key preserves the data when Crawlsight is moved or upgraded, and makes the id known before
// launch.
const MANIFEST_KEY = Buffer.from('Crawlsight, in a profile of its own');

/** The first half of the key's SHA-256, in hexadecimal written with the letters a to p. */
const PROFILE_EXTENSION_ID: string = hash('sha256', MANIFEST_KEY)
  .slice(0, 32)
  .replace(/./g, (digit) => 'abcdefghijklmnop'.charAt(Number.parseInt(digit, 16)));

/** Creates the profile on first use, with the icon pinned. Existing preferences are not modified. */
export async function prepareProfile(profileDirectory: string): Promise<void> {
  // Delete the cache, or Chromium would run the service worker of a previous build. Websites register their workers
  // again.
  await rm(join(profileDirectory, 'Default', 'Service Worker'), { recursive: true, force: true });

  const preferencesPath = join(profileDirectory, 'Default', 'Preferences');
  if (existsSync(preferencesPath)) return;
  await mkdir(join(profileDirectory, 'Default'), { recursive: true, mode: 0o700 });
  await writeFile(preferencesPath, JSON.stringify({ extensions: { pinned_extensions: [PROFILE_EXTENSION_ID] } }));
}

/**
 * Returns true if a running browser has locked the profile: with a delete-on-close file on Windows, elsewhere with a
 * symbolic link to `HOST-PID`.
 */
export function isProfileInUse(profileDirectory: string): boolean {
  if (process.platform === 'win32') return existsSync(join(profileDirectory, 'lockfile'));
  try {
    const [, host, pid] = /^(.*)-(\d+)$/.exec(readlinkSync(join(profileDirectory, 'SingletonLock'))) ?? [];
    return host === hostname() && process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

/**
 * Copies the built extension to `targetDirectory` and adds the manifest key. A rebuild then cannot delete files that an
 * open browser uses.
 */
export async function copyExtension(sourceDirectory: string, targetDirectory: string): Promise<void> {
  await rm(targetDirectory, { recursive: true, force: true });
  await cp(sourceDirectory, targetDirectory, { recursive: true });
  const manifestPath = join(targetDirectory, 'manifest.json');
  const manifest: object = JSON.parse(await readFile(manifestPath, 'utf8'));
  await writeFile(manifestPath, JSON.stringify({ ...manifest, key: MANIFEST_KEY.toString('base64') }));
}
