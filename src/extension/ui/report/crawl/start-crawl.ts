import browser from 'webextension-polyfill';
import { isRunForHost } from '../../../../core/compare/runs/run-order.ts';
import type { Settings } from '../../../../core/model/settings.ts';
import { getCrawlBotError } from '../../../../core/presentation/bot-labels.ts';
import { PRIVATE_WINDOW_CRAWL_MESSAGE } from '../../../../core/presentation/run-status.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { sendCommand } from '../../../messages/commands.ts';
import type { BackgroundCommands } from '../../../messages/protocol.ts';
import { hasHostPermission } from '../../../storage/host-permission.ts';
import { listRuns } from '../../../storage/runs.ts';
import { requestSiteAccess } from '../../popup/current-tab.ts';
import { buildListUrl, buildReportUrl } from '../../state/report-url.ts';
import type { ReportState } from '../report-state.ts';

/** Returns the reason why this page cannot start a crawl for `bot`, or null if it can. */
export const getCrawlStartError = (bot: BotProfile): string | null =>
  browser.extension.inIncognitoContext ? PRIVATE_WINDOW_CRAWL_MESSAGE : getCrawlBotError(bot);

/**
 * Requests host permission for `startUrl` if necessary, and throws if it is denied. Without it, every request would
 * fail and the crawl would store only unknown verdicts.
 */
export async function requireHostPermission(startUrl: string): Promise<void> {
  const url = new URL(startUrl);
  if ((await hasHostPermission(url)) || (await requestSiteAccess().catch(() => false))) return;
  throw new Error(`Crawlsight has no access to ${url.host}. Allow it in the extension’s settings, and start again.`);
}

/**
 * Stops the running crawls of the site other than `newRunId`. A report displays and controls only one crawl, so the
 * others would continue invisibly.
 */
async function stopPreviousCrawls(startUrl: string, newRunId: string): Promise<void> {
  for (const run of await listRuns()) {
    const isRunningCrawl = run.stopReason === null && run.settings.mode === 'crawl';
    if (isRunningCrawl && run.id !== newRunId && isRunForHost(run, startUrl))
      await sendCommand('stop-crawl', { runId: run.id });
  }
}

/**
 * Starts a crawl, stops the site's running crawl and displays the new one. Navigates to another report if the start URL
 * has a different origin.
 */
export async function startReportCrawl(
  report: ReportState,
  settings: Settings,
  options: Omit<BackgroundCommands['start-crawl'][0], 'settings'> = {},
): Promise<void> {
  await requireHostPermission(settings.startUrl);
  const runId = await sendCommand('start-crawl', { settings, ...options });
  report.error.value = null;
  if (settings.mode === 'crawl') await stopPreviousCrawls(settings.startUrl, runId).catch(report.reportError);
  if (settings.mode === 'list') location.assign(buildListUrl(runId));
  else if (getOrigin(settings.startUrl) === report.origin) report.showRun(runId);
  else location.assign(buildReportUrl({ siteUrl: settings.startUrl, runId }));
}
