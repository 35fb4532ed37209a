import type { JSX } from 'preact';
import { DEFAULT_MAX_SUBMISSIONS, MAX_PAGES, MAX_SUBMISSIONS } from '../../../../core/model/settings.ts';
import { getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { resumeRun } from '../crawl/resume-run.ts';
import { getCrawlStartError } from '../crawl/start-crawl.ts';
import type { ViewProps } from '../view.ts';

/** Added to an exhausted page limit, so that the pages discovered through the form can be fetched. */
export const PROBE_PAGE_LIMIT_INCREMENT = 100;

/**
 * Renders a button that resumes the displayed crawl with a form probe. `form` is a form key, or null to probe all
 * forms.
 */
export function ProbeButton({
  report,
  form: formKey,
  children,
}: ViewProps & { form: string | null; children: string }): JSX.Element {
  const { run, site } = report.storedRun.value!;
  const refusalMessage =
    getCrawlStartError(getBotProfile(run.settings.botId)) ??
    (site.submissionCount >= MAX_SUBMISSIONS ? `A crawl makes at most ${MAX_SUBMISSIONS} submissions.` : null);
  function startProbe(): void {
    const { maxPages } = run.settings;
    const changes = {
      maxPages:
        site.pageRequestCount < maxPages ? maxPages : Math.min(MAX_PAGES, maxPages + PROBE_PAGE_LIMIT_INCREMENT),
      probe: {
        formKey,
        maxSubmissions: Math.min(MAX_SUBMISSIONS, site.submissionCount + DEFAULT_MAX_SUBMISSIONS),
      },
    };
    resumeRun(report, { runId: run.id, changes, ruleOverride: null });
  }
  return (
    <p>
      <button disabled={refusalMessage !== null || report.run.value?.stopReason === null} onClick={startProbe}>
        {children}
      </button>{' '}
      {refusalMessage}
    </p>
  );
}
