import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Audit, auditSite } from '../../../../core/audit/audit.ts';
import { getProbeSummaries } from '../../../../core/audit/probe-summaries.ts';
import { createSettings, DEFAULT_MAX_SUBMISSIONS } from '../../../../core/model/settings.ts';
import { getCrawlBotError } from '../../../../core/presentation/bot-labels.ts';
import { describeInputs, describeProbe, FORM_MISSING_MESSAGE } from '../../../../core/presentation/form-messages.ts';
import { describeRun } from '../../../../core/presentation/run-status.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { loadCrawlDefaults } from '../../../storage/crawl-defaults.ts';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { buildReportUrl } from '../../state/report-url.ts';
import { useLatestRun } from '../../state/use-latest-run.ts';
import { usePreference } from '../../state/use-preference.ts';

/**
 * Renders a button that starts a crawl from the checked page to probe the form `formKey`, and the probe result from the
 * host's latest crawl.
 */
export function FormProbe({ audit: { start, bot }, formKey }: { audit: Audit; formKey: string }): JSX.Element {
  const watcher = useLatestRun(start.url);
  const task = useExclusiveTask(watcher.reportError);
  const defaults = usePreference(loadCrawlDefaults, watcher.reportError);
  const settings = createSettings('crawl', start.url, {
    ...defaults,
    botId: bot.id,
    probe: { maxSubmissions: DEFAULT_MAX_SUBMISSIONS, formKey },
  });
  async function startProbe(): Promise<void> {
    if (!defaults) return;
    watcher.error.value = null;
    await sendCommand('start-crawl', { settings });
  }

  const [run, storedRun] = [watcher.run.value, watcher.storedRun.value];
  const summary = useMemo(
    () =>
      storedRun?.site.probeSteps.length ? getProbeSummaries(auditSite(storedRun.site, bot)).get(formKey) : undefined,
    [storedRun?.site, storedRun?.batchCount, bot],
  );
  const isProbeRequested = run?.settings.probe && (run.settings.probe.formKey ?? formKey) === formKey;
  const refusalMessage = getCrawlBotError(bot);
  return (
    <div class="form-probe">
      <button disabled={refusalMessage !== null || run?.stopReason === null} onClick={() => task.runTask(startProbe)}>
        Probe this form
      </button>
      <p class="muted">
        {refusalMessage ??
          (run?.stopReason === null && !isProbeRequested
            ? 'A crawl of this site is running. Probe when it has ended.'
            : `Crawls up to ${settings.maxPages} pages from here, and submits it up to ${DEFAULT_MAX_SUBMISSIONS} times.`)}
      </p>
      {watcher.error.value && <p role="alert">{watcher.error.value}</p>}
      {isProbeRequested && <p>{describeRun(run, Date.now())}</p>}
      {summary === null && <p>{FORM_MISSING_MESSAGE}</p>}
      {summary && <p>{[describeProbe(summary), ...describeInputs(summary)].join(' ')}</p>}
      {run && (isProbeRequested || summary) && (
        <a href={buildReportUrl({ siteUrl: start.url, runId: run.id, view: 'forms' })} target="_blank">
          See the probe in the report
        </a>
      )}
    </div>
  );
}
