import { mkdtempDisposable, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { vi } from 'vitest';
import { POLL_TIMEOUT_MS } from '../poll-timeout.ts';
import type { Harness } from './harness.ts';

/** Clicks "Export run" for the site's latest run and returns the contents of the downloaded file. */
export async function downloadRunFile(tab: Page): Promise<Buffer> {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const session = await tab.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: directory.path });
  await tab.evaluate(() => (location.hash = 'history'));
  await tab.locator('button::-p-text(Export run)').click();
  let bytes = Buffer.alloc(0);
  const readDownloadSize = async () => {
    const fileName = (await readdir(directory.path)).find((file) => file.endsWith('.crawlsight'));
    if (fileName) bytes = await readFile(join(directory.path, fileName));
    return bytes.length;
  };
  await vi.waitUntil(readDownloadSize, { timeout: POLL_TIMEOUT_MS });
  return bytes;
}

/** Opens the report page without a `site` parameter. */
export async function openReportStartPage(harness: Harness): Promise<Page> {
  const tab = await harness.browser.newPage();
  await tab.goto(harness.getExtensionUrl('src/extension/ui/report/index.html'));
  return tab;
}

export async function uploadRunFile(tab: Page, path: string): Promise<void> {
  await (await tab.waitForSelector('.run-file input'))!.uploadFile(path);
}

export async function importRunInBrowser(harness: Harness, path: string): Promise<Page> {
  const tab = await openReportStartPage(harness);
  await Promise.all([tab.waitForNavigation(), uploadRunFile(tab, path)]);
  return tab;
}
