import browser from 'webextension-polyfill';

export interface ReportUrlOptions {
  /** Any URL on the site. */
  siteUrl: string;
  /** The ID of a stored run. If omitted, the report opens the host's latest run. */
  runId?: string;
  view?: string;
  /** Opens the New crawl dialog with the focus on the staging fields. */
  shouldOpenStaging?: true;
}

const REPORT_PATH = 'src/extension/ui/report/index.html';

/** Returns the report URL for the stored list run `runId`, which is not associated with a site. */
export const buildListUrl = (runId: string): string =>
  `${browser.runtime.getURL(REPORT_PATH)}?${new URLSearchParams({ list: runId })}`;

export function buildReportUrl({ siteUrl, runId, view, shouldOpenStaging }: ReportUrlOptions): string {
  const searchParams = new URLSearchParams(runId ? { site: siteUrl, run: runId } : { site: siteUrl });
  if (shouldOpenStaging) searchParams.set('staging', '');
  return `${browser.runtime.getURL(REPORT_PATH)}?${searchParams}${view ? `#${view}` : ''}`;
}
