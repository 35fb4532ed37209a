import type { JSX } from 'preact';
import { createSettings } from '../../../../core/model/settings.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { loadCrawlDefaults } from '../../../storage/crawl-defaults.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { usePreference } from '../../state/use-preference.ts';
import { LoadingIndicator } from '../loading-indicator.tsx';
import type { ViewProps } from '../view.ts';
import { getCrawlStartError, startReportCrawl } from './start-crawl.ts';

/** Renders the placeholder for a view while `report.audit` is null, because the crawl is loading or does not exist. */
export function NoCrawlState({ report }: ViewProps): JSX.Element | null {
  const task = useExclusiveTask(report.reportError);
  const defaults = usePreference(loadCrawlDefaults, report.reportError);
  if (report.runId.value && !report.error.value) return <LoadingIndicator>Opening the crawl…</LoadingIndicator>;
  if (report.runId.value) {
    return (
      <EmptyState icon="warning" title="Crawlsight could not open this crawl">
        <button onClick={() => location.reload()}>Try again</button>
      </EmptyState>
    );
  }
  if (!defaults) return null;
  const bot = report.bot.value;
  const refusalMessage = getCrawlStartError(bot);
  const settings = createSettings('crawl', report.siteUrl, { ...defaults, botId: bot.id });
  const handleStart = (): Promise<void> => task.runTask(() => startReportCrawl(report, settings));
  return (
    <EmptyState icon="info" title="This site has not been crawled">
      <p>
        {refusalMessage ??
          `A polite crawl of up to ${formatCount(settings.maxPages, 'page')} shows what ${bot.name} can reach and index.`}
      </p>
      {!refusalMessage && (
        <div class="crawl-actions">
          <button class="primary" onClick={handleStart}>
            Crawl this site
          </button>
          <button onClick={() => (report.isNewCrawlOpen.value = true)}>Choose settings…</button>
        </div>
      )}
    </EmptyState>
  );
}
