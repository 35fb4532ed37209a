import type { SearchConsoleImport } from '../../src/core/model/search-console.ts';
import { resolveSiteUrl } from './site-builder.ts';

export const buildClicksImport = (clicksByPath: Record<string, number>): SearchConsoleImport => ({
  fileName: 'Pages.csv',
  kind: 'performance',
  stateName: null,
  rows: Object.entries(clicksByPath).map(([path, clicks]) => ({ url: resolveSiteUrl(path), clicks })),
  skippedRowCount: 0,
});

export const buildStateImport = (stateName: string, ...paths: string[]): SearchConsoleImport => ({
  fileName: 'Coverage.zip',
  kind: 'indexing',
  stateName,
  rows: paths.map((path) => ({ url: resolveSiteUrl(path) })),
  skippedRowCount: 0,
});
