import { readSearchConsoleExport } from '../../../../core/formats/search-console/read-export.ts';
import { MAX_EXPORT_BYTES } from '../../../../core/formats/search-console/zip-entries.ts';
import { combineImports } from '../../../../core/formats/search-console/combine-imports.ts';
import type { SearchConsoleImport } from '../../../../core/model/search-console.ts';
import type { Settings } from '../../../../core/model/settings.ts';

/** Returns `storedImports` combined with the exports in `files`. Rejects with a user-facing message. */
export async function readExportFiles(
  files: File[],
  settings: Settings,
  storedImports: readonly SearchConsoleImport[] = [],
): Promise<SearchConsoleImport[]> {
  const newImports: SearchConsoleImport[] = [];
  for (const file of files)
    newImports.push(...readSearchConsoleExport(file.name, await file.slice(0, MAX_EXPORT_BYTES + 1).bytes()));
  return combineImports(settings, storedImports, newImports);
}
