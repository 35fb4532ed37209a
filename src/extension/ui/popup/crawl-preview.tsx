import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { PageRecord } from '../../../core/model/page-record.ts';
import { isDraftRun, isPaused } from '../../../core/model/run.ts';
import { createSettings } from '../../../core/model/settings.ts';
import { getCrawlBotError } from '../../../core/presentation/bot-labels.ts';
import { getStagingNotes } from '../../../core/presentation/staging-notes.ts';
import { formatCount } from '../../../core/text/text-format.ts';
import { getOrigin } from '../../../core/url/http-url.ts';
import { hasBasicAuthChallenge } from '../../../core/verdict/basic-auth.ts';
import { getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import { sendCommand } from '../../messages/commands.ts';
import { loadCrawlDefaults } from '../../storage/crawl-defaults.ts';
import { PasswordPrompt } from '../components/password-prompt.tsx';
import { RunControls } from '../components/run-controls.tsx';
import { RunProgress } from '../components/run-progress.tsx';
import { UrlLink } from '../components/url-link.tsx';
import { useExclusiveTask } from '../components/use-exclusive-task.ts';
import { buildReportUrl } from '../state/report-url.ts';
import { useLatestRun } from '../state/use-latest-run.ts';
import { usePreference } from '../state/use-preference.ts';
import { CrawlPreviewCounts } from './crawl-preview-counts.tsx';
import type { WebTab } from './current-tab.ts';

const PAGE_LIMITS = [25, 100, 500];

function PreviewContent({
  url,
  botId,
  requiresAuth,
}: {
  url: string;
  botId: string;
  requiresAuth: boolean;
}): JSX.Element | null {
  const watcher = useLatestRun(url);
  const selectedPageLimit = useSignal<number | null>(null);
  const task = useExclusiveTask(watcher.reportError);
  const defaults = usePreference(loadCrawlDefaults, watcher.reportError);

  if (!defaults) return watcher.error.value ? <p role="alert">{watcher.error.value}</p> : null;
  const maxPages = selectedPageLimit.value ?? defaults.maxPages;
  const pageLimits = [...new Set([...PAGE_LIMITS, defaults.maxPages])].sort((a, b) => a - b);

  const startPreview = (startUrl: string): Promise<void> =>
    task.runTask(async () => {
      watcher.error.value = null;
      const settings = createSettings('crawl', startUrl, { ...defaults, botId, maxPages });
      await sendCommand('start-crawl', { settings });
    });

  const storedRun = watcher.storedRun.value;
  const run = watcher.run.value;
  const selectedBot = getBotProfile(botId);
  const crawlBot = getBotProfile(run?.settings.botId ?? botId);
  const refusalMessage = getCrawlBotError(selectedBot);
  const homePageUrl = `${getOrigin(url)}/`;
  const reportLink = (
    <a href={buildReportUrl({ siteUrl: url, runId: run?.id })} target="_blank">
      Open report
    </a>
  );
  return (
    <>
      <div class="bar">
        <h2 class={run ? undefined : 'visually-hidden'}>
          Crawl preview
          {run && (
            <span class="muted">
              {' from '}
              <UrlLink url={run.settings.startUrl} baseUrl={url} />
            </span>
          )}
        </h2>
        {!run && reportLink}
        {run && (!run.stopReason || isPaused(run)) ? (
          <RunControls run={run} onError={watcher.reportError} />
        ) : requiresAuth ? (
          <a href={buildReportUrl({ siteUrl: url, shouldOpenStaging: true })} target="_blank">
            Crawl with a password…
          </a>
        ) : (
          <>
            <select
              aria-label="Page limit"
              value={maxPages}
              onChange={({ currentTarget }) => (selectedPageLimit.value = Number(currentTarget.value))}
            >
              {pageLimits.map((pageLimit) => (
                <option key={pageLimit} value={pageLimit}>
                  {formatCount(pageLimit, 'page')}
                </option>
              ))}
            </select>
            <button
              class={run ? undefined : 'primary'}
              title={`Crawl politely from this page, by the rules for ${selectedBot.name}`}
              disabled={refusalMessage !== null}
              onClick={() => startPreview(url)}
            >
              {run ? 'Preview again' : 'Preview crawl'}
            </button>
          </>
        )}
      </div>
      {watcher.error.value && <p role="alert">{watcher.error.value}</p>}
      {run && <RunProgress run={run} />}
      {run && <PasswordPrompt run={run} onError={watcher.reportError} />}
      {run &&
        getStagingNotes(run.settings, isDraftRun(run)).map((note) => (
          <p key={note} class="muted">
            {note}
          </p>
        ))}
      {!refusalMessage && run?.stopReason?.cause === 'left-site' && run.settings.startUrl !== homePageUrl && (
        <button onClick={() => startPreview(homePageUrl)}>Start from the home page</button>
      )}
      {refusalMessage && <p class="muted">{refusalMessage}</p>}
      {!refusalMessage && crawlBot.id !== selectedBot.id && (
        <p class="muted">
          Crawled by {crawlBot.name}’s rules, counted for {selectedBot.name}.
        </p>
      )}
      {!refusalMessage && storedRun && <CrawlPreviewCounts storedRun={storedRun} botId={botId} />}
      {run && <p>{reportLink}</p>}
    </>
  );
}

export function CrawlPreview({
  tab,
  botId,
  page,
}: {
  tab: WebTab;
  botId: string;
  page?: PageRecord | null;
}): JSX.Element {
  return (
    <footer class="reach" aria-label="Crawl preview">
      {tab.isPrivate ? (
        <p class="muted">No crawl preview in a private tab: a crawl is saved to disk, and would outlast this window.</p>
      ) : (
        <PreviewContent key={tab.url} url={tab.url} botId={botId} requiresAuth={hasBasicAuthChallenge(page)} />
      )}
    </footer>
  );
}
