import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { formatOrigin } from '../../../core/url/domain-format.ts';
import { getHost } from '../../../core/url/http-url.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { BotPicker } from '../components/bot-picker.tsx';
import { EmptyState } from '../components/empty-state.tsx';
import { Note } from '../components/note.tsx';
import { SettingsButton } from '../components/settings-button.tsx';
import { StateScope } from '../components/use-retained-state.tsx';
import { CrawlBar } from './crawl/crawl-bar.tsx';
import { LoadingIndicator } from './loading-indicator.tsx';
import { Sidebar, SidebarButton } from './navigation/sidebar.tsx';
import { currentViewId, viewStateStore } from './navigation/view-state.ts';
import { ReportContext } from './report-context.ts';
import type { ReportView, ViewProps } from './view.ts';
import { REPORT_VIEWS } from './views.ts';

function ViewPanel({ view: { Content }, report }: ViewProps & { view: ReportView }): JSX.Element {
  const [error] = useErrorBoundary();
  if (!error)
    return report.isReady.value ? (
      <ReportContext.Provider value={report}>
        <Content report={report} />
      </ReportContext.Provider>
    ) : (
      <LoadingIndicator>Opening the report…</LoadingIndicator>
    );
  return (
    <EmptyState icon="warning" title="Crawlsight could not show this view">
      <p>The error is in Crawlsight, and says nothing about the site.</p>
      <code class="quote">{getErrorMessage(error)}</code>
      <button onClick={() => location.reload()}>Reload</button>
    </EmptyState>
  );
}

function Notices({ report }: ViewProps): JSX.Element {
  return (
    <div role="alert">
      {report.error.value && <Note icon="warning">{report.error.value}</Note>}
      {report.isRunMissing.value && <Note icon="warning">The crawl that this URL names is no longer stored.</Note>}
    </div>
  );
}

export function ReportApp({ report }: ViewProps): JSX.Element {
  const view = REPORT_VIEWS.find(({ id }) => id === currentViewId.value) ?? REPORT_VIEWS[0]!;
  const viewRef = useRef<HTMLElement>(null);
  useEffect(() => void (document.title = `${getHost(report.siteUrl)} · ${view.title} · Crawlsight`), [view]);
  return (
    <>
      <header class="masthead">
        <button class="skip-button" onClick={() => viewRef.current!.focus()}>
          Skip to {view.title}
        </button>
        <SidebarButton currentView={view} />
        <img src="/icons/icon-32.png" width={16} height={16} alt="Crawlsight" />
        <h1>{formatOrigin(report.origin)}</h1>
        <a href={location.pathname}>Another site</a>
        <BotPicker value={report.bot.value.id} onChange={(id) => report.selectBot(id)} />
        <SettingsButton />
      </header>
      <div class="workspace">
        <Sidebar report={report} currentView={view} />
        <main>
          <Notices report={report} />
          {report.isReady.value && <CrawlBar report={report} />}
          <section key={view.id} ref={viewRef} class="view" aria-label={`${view.title} view`} tabIndex={-1}>
            <StateScope name={view.id} store={viewStateStore}>
              <ViewPanel view={view} report={report} />
            </StateScope>
          </section>
        </main>
      </div>
    </>
  );
}
