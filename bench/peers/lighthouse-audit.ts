import lighthouse from 'lighthouse';

/**
 * Loads `url` in `tab` of a running browser, runs only Lighthouse's `is-crawlable` audit, and returns true if the audit
 * passes.
 */
export async function isCrawlableByLighthouse(url: string, tab: Parameters<typeof lighthouse>[3]): Promise<boolean> {
  const flags = { onlyAudits: ['is-crawlable'], disableFullPageScreenshot: true, enableErrorReporting: false };
  const { lhr } = (await lighthouse(url, flags, undefined, tab))!;
  return lhr.audits['is-crawlable'].score === 1;
}
