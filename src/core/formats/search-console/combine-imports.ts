import { CrawlsightError } from '../../model/crawlsight-error.ts';
import { MAX_SEARCH_CONSOLE_ROWS, type SearchConsoleImport } from '../../model/search-console.ts';
import type { Settings } from '../../model/settings.ts';
import { formatCount } from '../../text/text-format.ts';
import { getRegistrableDomain } from '../../url/domain.ts';
import { getHost } from '../../url/http-url.ts';

function assertSameSite({ fileName, rows }: SearchConsoleImport, { startUrl, productionOrigin }: Settings): void {
  const siteUrl = productionOrigin === null ? startUrl : `${productionOrigin}/`;
  const domains = [startUrl, siteUrl].map(getRegistrableDomain);
  if (rows.some(({ url }) => domains.includes(getRegistrableDomain(url)))) return;
  throw new CrawlsightError(
    `${fileName} was not imported. It is an export for ${getHost(rows[0]!.url)}, not for ${getHost(siteUrl)}. ` +
      'To apply it to a staging site, set the production origin.',
  );
}

/**
 * Returns `storedImports` followed by `newImports`, each of which replaces a stored import with the same file name,
 * kind and state. Throws a `CrawlsightError` if a new import is for another site than `settings`, or if there are too
 * many rows.
 */
export function combineImports(
  settings: Settings,
  storedImports: readonly SearchConsoleImport[],
  newImports: SearchConsoleImport[],
): SearchConsoleImport[] {
  for (const source of newImports) assertSameSite(source, settings);
  const getKey = ({ fileName, kind, stateName }: SearchConsoleImport): string => `${kind} ${stateName} ${fileName}`;
  const newKeys = new Set(newImports.map(getKey));
  const imports = [...storedImports.filter((source) => !newKeys.has(getKey(source))), ...newImports];
  if (imports.reduce((sum, { rows }) => sum + rows.length, 0) <= MAX_SEARCH_CONSOLE_ROWS) return imports;
  throw new CrawlsightError(
    `The Search Console exports were not imported: together they have over ${formatCount(MAX_SEARCH_CONSOLE_ROWS, 'URL')}.`,
  );
}
