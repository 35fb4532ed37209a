import * as v from 'valibot';
import { MAX_SEARCH_CONSOLE_ROWS, type SearchConsoleImport, type SearchConsoleRow } from '../search-console.ts';
import {
  countSchema,
  createObjectSchema,
  normalizedUrlSchema,
  nullableStringSchema,
  type Schema,
  stringSchema,
} from './primitive-schemas.ts';

const importSchema = createObjectSchema<SearchConsoleImport>({
  fileName: stringSchema,
  kind: v.picklist(['performance', 'indexed', 'indexing']),
  stateName: nullableStringSchema,
  rows: v.array(
    createObjectSchema<SearchConsoleRow>({
      url: normalizedUrlSchema,
      clicks: v.optional(countSchema),
      lastCrawled: v.optional(stringSchema),
    }),
  ),
  skippedRowCount: countSchema,
});

export const searchConsoleSchema: Schema<SearchConsoleImport[]> = v.pipe(
  v.array(importSchema),
  v.check((imports) => imports.reduce((sum, { rows }) => sum + rows.length, 0) <= MAX_SEARCH_CONSOLE_ROWS),
);

export const parseSearchConsoleImports = (input: unknown): SearchConsoleImport[] => v.parse(searchConsoleSchema, input);
