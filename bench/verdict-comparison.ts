import type { Report } from '../src/core/formats/json-report.ts';

const listVerdicts = ({ pages }: Report): Set<string> =>
  new Set(
    pages.map(({ url, status, crawl, index, follow, reason, canonical, redirectsTo }) =>
      JSON.stringify({ url, status, crawl, index, follow, reason, canonical, redirectsTo }),
    ),
  );

/** Returns the verdicts of `expected` that `actual` lacks, one JSON string a page. */
export const listMissingVerdicts = (actual: Report, expected: Report): string[] => [
  ...listVerdicts(expected).difference(listVerdicts(actual)),
];

/** Throws unless both reports have the same pages, verdicts, canonicals and redirects. */
export function assertSameVerdicts(actual: Report, expected: Report): void {
  const differences = [...listMissingVerdicts(actual, expected), ...listMissingVerdicts(expected, actual)].sort();
  if (differences.length > 0)
    throw new Error(`${differences.length} verdicts are in only one report:\n${differences.slice(0, 10).join('\n')}`);
}
