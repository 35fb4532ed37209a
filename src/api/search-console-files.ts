import { basename } from 'node:path';
import { combineImports } from '../core/formats/search-console/combine-imports.ts';
import { readSearchConsoleExport } from '../core/formats/search-console/read-export.ts';
import { MAX_EXPORT_BYTES } from '../core/formats/search-console/zip-entries.ts';
import { createSearchConsoleBatch, type SearchConsoleImport } from '../core/model/search-console.ts';
import type { RecordBatch, Site } from '../core/model/site.ts';
import { readInputFile } from '../node/input-file.ts';

/** Reads the Search Console exports at `paths`, adds them to the imports of `site`, and returns the applied batch. */
export async function importSearchConsoleFiles(site: Site, paths: readonly string[]): Promise<RecordBatch> {
  const newImports: SearchConsoleImport[] = [];
  for (const path of paths)
    newImports.push(...readSearchConsoleExport(basename(path), await readInputFile(path, MAX_EXPORT_BYTES)));
  const batch = createSearchConsoleBatch(site, combineImports(site.settings, site.searchConsole, newImports));
  site.applyBatch(batch);
  return batch;
}
