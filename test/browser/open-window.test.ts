import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTestDirectory } from '../../scripts/temp-directory.ts';
import { openBrowserWindow } from '../../src/node/browser/open-window.ts';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { createBrowserScript, createHeadlessBrowserScript } from './browser-script.ts';

/**
 * Creates an extension that, on each installation, adds `buildName` to `storage.local` and IndexedDB and reports the
 * existing entries to `origin`. Returns its directory.
 */
const createStorageTestExtension = (origin: string, buildName: string) =>
  createTestDirectory({
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Counter',
      version: '1',
      action: {},
      background: { service_worker: 'worker.js' },
      permissions: ['storage'],
      host_permissions: ['http://*/*'],
    }),
    'worker.js': `chrome.runtime.onInstalled.addListener(async () => {
      const [keys, databases] = [await chrome.storage.local.getKeys(), await indexedDB.databases()];
      await chrome.storage.local.set({ ${buildName}: true });
      await new Promise((opened) => (indexedDB.open('${buildName}').onsuccess = opened));
      const { isOnToolbar } = await chrome.action.getUserSettings();
      fetch('${origin}/${buildName}?keys=' + keys + '&databases=' + databases.map(({ name }) => name) + '&pinned=' + isOnToolbar);
    });`,
  });

describe.skipIf(process.platform === 'win32')('the window of `crawlsight open`', () => {
  test('retains its data and pinned icon, and runs the new code, after an upgrade from another directory', async () => {
    await using site = await startTestServer({ '*': createPageResponse() });
    const options = {
      executablePath: await createHeadlessBrowserScript(),
      dataDirectory: createTestDirectory(),
      url: `${site.origin}/start`,
    };
    for (const [buildName, expectedStoredName] of [
      ['first', ''],
      ['second', 'first'],
    ]) {
      site.requests.length = 0;
      const browser = await openBrowserWindow({
        ...options,
        extensionDirectory: createStorageTestExtension(site.origin, buildName),
      });
      const expected = [
        '/start',
        `/${buildName}?keys=${expectedStoredName}&databases=${expectedStoredName}&pinned=true`,
      ];
      try {
        await expect.poll(site.getPaths).toEqual(expect.arrayContaining(expected));
      } finally {
        await browser.close();
      }
    }
  });

  test('rejects a profile that is in use and does not modify its extension', async () => {
    await using site = await startTestServer();
    const options = {
      executablePath: await createHeadlessBrowserScript(),
      dataDirectory: createTestDirectory(),
      url: null,
    };
    await using _ = await openBrowserWindow({
      ...options,
      extensionDirectory: createStorageTestExtension(site.origin, 'first'),
    });
    const readManifest = () => readFileSync(join(options.dataDirectory, 'extension/manifest.json'), 'utf8');
    const originalManifest = readManifest();
    await expect(
      openBrowserWindow({ ...options, extensionDirectory: createStorageTestExtension(site.origin, 'second') }),
    ).rejects.toThrow('is already open');
    expect(readManifest()).toBe(originalManifest);
  });

  test('reports the path of an executable that fails to start as a browser', async () => {
    const executablePath = createBrowserScript('exit 1');
    const options = {
      executablePath,
      extensionDirectory: createTestDirectory(),
      dataDirectory: createTestDirectory(),
      url: null,
    };
    await expect(openBrowserWindow(options)).rejects.toThrow(`Could not start ${executablePath}`);
  });
});
