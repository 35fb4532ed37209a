import { CrawlsightError } from '../../model/crawlsight-error.ts';
import type { ListRow } from '../../model/settings.ts';
import { getOrigin, getPathAndQuery } from '../../url/http-url.ts';

export interface StagingList {
  rows: ListRow[];
  /** The first row on the origin that the staging settings apply to. */
  startUrl: string;
}

/**
 * Returns the only origin of `rows` apart from `productionOrigin`, or null. Credentials must not be sent to an
 * arbitrary one of several origins.
 */
export function inferStagingOrigin(rows: ListRow[], productionOrigin: string | null): string | null {
  const origins = [...new Set(rows.map(({ url }) => getOrigin(url)))].filter((origin) => origin !== productionOrigin);
  return origins.length === 1 ? origins[0]! : null;
}

/** Maps the rows on `productionOrigin` to `stagingOrigin`. Throws if no row is then on `stagingOrigin`. */
export function createStagingList(
  listRows: ListRow[],
  stagingOrigin: string,
  productionOrigin: string | null,
): StagingList {
  const rows = listRows.map(({ url, ...row }) => ({
    ...row,
    url: getOrigin(url) === productionOrigin ? stagingOrigin + getPathAndQuery(url) : url,
  }));
  const startUrl = rows.find(({ url }) => getOrigin(url) === stagingOrigin)?.url;
  if (!startUrl) throw new CrawlsightError(`No URL of the list is on ${stagingOrigin}.`);
  return { rows, startUrl };
}
