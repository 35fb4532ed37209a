import { existsSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';

/** Returns the `dist/chrome` directory of the enclosing package, independent of this module's bundled location. */
export function getExtensionDirectory(): string {
  const directory = join(dirname(findPackageJSON(import.meta.url) ?? ''), 'dist', 'chrome');
  if (existsSync(join(directory, 'manifest.json'))) return directory;
  throw new CrawlsightError(
    `The extension is missing from ${directory}. Run "npm run build", or install Crawlsight again.`,
  );
}
