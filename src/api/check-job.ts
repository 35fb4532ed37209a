import { auditSite } from '../core/audit/audit.ts';
import { evaluateGate } from '../core/formats/gate/gate.ts';
import type { Credentials, Settings } from '../core/model/settings.ts';
import type { Site } from '../core/model/site.ts';
import type { JobContext } from './job-context.ts';
import type { JobResult } from './job-result.ts';
import { getUnmutedFindings, parseMuteOption } from './mute-option.ts';
import { assertSiteResponded, createCredentialsError, openNodePorts } from './network.ts';
import type { CheckPageOptions } from './options.ts';
import { parseStartUrl, resolveSettings } from './resolve-settings.ts';
import { selectBotProfile } from './setup/select-bot.ts';
import { createPageCheck } from './setup/start-job.ts';

async function fetchPageRecords(
  settings: Settings,
  credentials: Credentials | null,
  context: JobContext,
): Promise<Site> {
  await using ports = openNodePorts(context);
  const signal = context.getStopSignal();
  let isRejected = false;
  const onCredentialsRejected = (): void => void (isRejected = true);
  const pageCheck = createPageCheck(settings, ports, { signal, credentials, onCredentialsRejected });
  const emitProgress = (message: string): void =>
    context.onProgress({ fetchedCount: pageCheck.site.pages.size, queuedCount: 0, message });
  try {
    emitProgress('Fetching robots.txt and the page…');
    await pageCheck.fetchStartPage();
    emitProgress('Fetching redirects, the canonical and sitemaps…');
    if (!isRejected) await pageCheck.fetchRelatedResources();
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  if (isRejected) throw createCredentialsError(pageCheck.site);
  return pageCheck.site;
}

export async function runCheckJob(
  url: string,
  options: CheckPageOptions,
  context: JobContext,
): Promise<JobResult & { isStopped: boolean }> {
  const startUrl = parseStartUrl(url);
  const parsedMutes = parseMuteOption(options.mute);
  const bot = selectBotProfile(options.bot, context.warn);
  const { settings, credentials } = await resolveSettings('check', startUrl, { ...options, bot: bot.id }, context);
  const site = await fetchPageRecords(settings, credentials, context);
  const isStopped = context.getStopSignal().aborted;
  assertSiteResponded(site, 'Stopped by you.');
  const audit = auditSite(site, bot);
  if (isStopped) audit.isCrawlComplete = false;
  const { findings, mutes } = getUnmutedFindings(audit, parsedMutes);
  const gate = evaluateGate(audit, findings, {
    level: options.failOn,
    stopCause: isStopped ? 'stopped' : 'finished',
    allowPartial: true,
  });
  return { audit, findings, mutes, gate, isStopped };
}
