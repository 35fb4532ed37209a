import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import manifest from '../../manifest.json' with { type: 'json' };
import type { BenchmarkResult } from '../measure.ts';

const readBuiltFile = (path: string): Buffer => readFileSync(join(import.meta.dirname, '../../dist/chrome', path));

const STATIC_REFERENCE_PATTERN = /(?:\bfrom|\bimport|\bsrc=|\bhref=)["`]([\w./-]+\.(?:js|css))["`]/g;
const ANY_REFERENCE_PATTERN = /["`]((?:\.*\/[\w./-]+\.js)|[\w./-]+\.css)["`]/g;

/** Returns `entryPath` and every file that it references, directly or transitively, according to `referencePattern`. */
function collectReferencedFiles(entryPath: string, referencePattern: RegExp): Set<string> {
  const files = new Set([`/${entryPath}`]);
  for (const file of files) {
    for (const [, path] of String(readBuiltFile(file)).matchAll(referencePattern)) {
      files.add(posix.resolve(path.startsWith('.') ? posix.dirname(file) : '/', path));
    }
  }
  return files;
}

function formatBundleSize(files: Iterable<string>): string {
  const sizes = Array.from(files, (file) => gzipSync(readBuiltFile(file)).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  return `${kilobytes.toFixed(1)} kB gzipped${sizes.length > 1 ? `, in ${sizes.length} files` : ''}`;
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  const popupPath = manifest.action.default_popup;
  const contentScriptPath = '/src/extension/content/main.js';
  const allFiles = collectReferencedFiles(popupPath, ANY_REFERENCE_PATTERN).difference(new Set([contentScriptPath]));
  // The entry module starts the service worker and then imports start.js dynamically.
  const startupFiles = collectReferencedFiles(popupPath, STATIC_REFERENCE_PATTERN).union(
    collectReferencedFiles('start.js', STATIC_REFERENCE_PATTERN),
  );
  yield { description: 'Popup bundle: all that the verdict needs', result: formatBundleSize(startupFiles) };
  yield { description: 'Popup bundle: with all that it can load later', result: formatBundleSize(allFiles) };
  yield { description: 'Service worker', result: formatBundleSize(['/src/extension/background/main.js']) };
  yield { description: 'Content script', result: formatBundleSize([contentScriptPath]) };
}
