import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { createBrotliAssetPlugin } from '../../../scripts/brotli-asset.ts';
import { launchExtension } from '../harness.ts';
import type { RenderPage } from '../renderer-cases.ts';

/** Starts a browser with the built extension, whose background script is replaced by one that exposes the renderer. */
export async function launchRendererExtension() {
  const directory = await mkdtemp(join(tmpdir(), 'crawlsight-renderer-'));
  await cp(join(import.meta.dirname, '../../../dist/chrome'), directory, { recursive: true });
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [createBrotliAssetPlugin('chrome')],
    build: {
      outDir: directory,
      emptyOutDir: false,
      target: 'esnext',
      lib: {
        entry: join(import.meta.dirname, 'background.ts'),
        formats: ['iife'],
        name: 'test',
        fileName: () => 'src/extension/background/main.js',
      },
    },
  });
  const harness = await launchExtension({ extensionDir: directory });
  const worker = await harness.getWorker();
  const renderPage: RenderPage = (url, abortAfterMs) =>
    worker.evaluate(`renderPage(${JSON.stringify(url)}, ${abortAfterMs})`) as ReturnType<RenderPage>;
  return { harness, renderPage, close: () => harness.close().finally(() => rm(directory, { recursive: true })) };
}
