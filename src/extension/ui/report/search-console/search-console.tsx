import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getSearchConsoleComparison } from '../../../../core/audit/search-console/comparison.ts';
import { isGoogleSearchAudit } from '../../../../core/audit/search-console/expected-state.ts';
import { getPageLimitForImports } from '../../../../core/audit/search-console/page-budget.ts';
import type { Run } from '../../../../core/model/run.ts';
import { MAX_PAGES } from '../../../../core/model/settings.ts';
import { describeImportedUrls, describeUnlinkedRows } from '../../../../core/presentation/search-console-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { decodeUrlForDisplay } from '../../../../core/url/url-display.ts';
import { DEFAULT_BOT } from '../../../../core/verdict/bots/bot-registry.ts';
import { Note } from '../../components/note.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { resumeRun } from '../crawl/resume-run.ts';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { Tabs } from '../tabs.tsx';
import type { ViewProps } from '../view.ts';
import { ComparisonTable } from './comparison-table.tsx';
import { ImportPanel } from './import-panel.tsx';
import './search-console.css';

const OUT_OF_SCOPE_ID = 'out-of-scope';

/** Offers to fetch the imported URLs that the stopped crawl `run` lacks. */
function FetchImportedNote({ report, audit, run }: ViewProps & { audit: Audit; run: Run }): JSX.Element | null {
  const pendingCount = getSearchConsoleComparison(audit).pendingRows.length;
  if (pendingCount === 0 || run.stopReason === null) return null;
  const maxPages = getPageLimitForImports(audit.site, pendingCount);
  const fetchableCount = Math.min(pendingCount, maxPages - audit.site.pageRequestCount);
  return (
    <Note icon="unknown">
      This crawl has not fetched {formatCount(pendingCount, 'imported URL')}.{' '}
      {fetchableCount > 0 ? (
        <>
          {maxPages > run.settings.maxPages && `It continues to a limit of ${formatCount(maxPages, 'page')}. `}
          <button onClick={() => resumeRun(report, { runId: run.id, changes: { maxPages } })}>
            Fetch {formatCount(fetchableCount, 'URL')}
          </button>
        </>
      ) : (
        `A crawl holds no more than ${formatCount(MAX_PAGES, 'page')}.`
      )}
    </Note>
  );
}

function ComparisonTabs({ audit }: { audit: Audit }): JSX.Element {
  const comparison = getSearchConsoleComparison(audit);
  const filterText = getViewParameter('search').trim().toLowerCase();
  const isMatch = (url: string): boolean =>
    !filterText || [url, decodeUrlForDisplay(url)].some((text) => text.toLowerCase().includes(filterText));
  const sections = [
    {
      id: 'disagreements',
      title: 'Disagreements',
      description: 'Google’s data is as old as its last crawl. The verdict is as old as this crawl.',
      rows: comparison.disagreements,
    },
    {
      id: 'unlinked',
      title: 'Not reached by links',
      description: describeUnlinkedRows(audit),
      rows: comparison.unlinkedRows,
    },
    { id: 'all', title: 'All URLs', description: 'Every imported URL in the crawl’s scope.', rows: comparison.rows },
  ].map((section) => ({ ...section, rows: section.rows.filter(({ page }) => isMatch(page.url)) }));
  const outOfScopeUrls = comparison.outOfScopeUrls.filter(isMatch);
  const tabs = [
    ...sections.map(({ id, title, rows }) => ({ id, title, count: rows.length })),
    { id: OUT_OF_SCOPE_ID, title: 'Out of scope', count: outOfScopeUrls.length },
  ];
  const defaultId = comparison.disagreements.length > 0 ? 'disagreements' : 'all';
  const { id: selectedId, count } =
    tabs.find(({ id }) => id === getViewParameter('section')) ?? tabs.find(({ id }) => id === defaultId)!;
  const section = sections.find(({ id }) => id === selectedId);
  return (
    <Tabs
      label="Search Console lists"
      tabs={tabs}
      selectedId={selectedId}
      onSelect={(id) => updateViewParameters({ section: id, rows: '' })}
    >
      <div class="bar">
        <p class="muted">
          {section?.description ?? 'These URLs are on other hosts or outside the path prefix, and are not requested.'}
        </p>
        <input
          type="search"
          aria-label="Only URLs that contain"
          placeholder="Only URLs that contain…"
          value={getViewParameter('search')}
          onInput={({ currentTarget }) => updateViewParameters({ search: currentTarget.value })}
        />
      </div>
      <div class="list">
        {count === 0 ? (
          <p>{filterText ? 'No URL matches.' : 'None.'}</p>
        ) : section ? (
          <ComparisonTable audit={audit} rows={section.rows} />
        ) : (
          <PaginatedList items={outOfScopeUrls}>
            {(url) => (
              <li key={url}>
                <span class="url">{decodeUrlForDisplay(url)}</span>
              </li>
            )}
          </PaginatedList>
        )}
      </div>
    </Tabs>
  );
}

export function SearchConsoleView({ report }: ViewProps): JSX.Element {
  const [audit, run] = [report.audit.value, report.run.value];
  if (!audit || !run) return <NoCrawlState report={report} />;
  const hasImports = audit.site.searchConsole.length > 0;
  return (
    <div class="search-console">
      <FetchImportedNote report={report} audit={audit} run={run} />
      {hasImports && !isGoogleSearchAudit(audit) && (
        <Note>
          Google’s data is not compared with the verdicts for {audit.bot.name}.{' '}
          <button onClick={() => report.selectBot(DEFAULT_BOT.id)}>Switch to {DEFAULT_BOT.name}</button>
        </Note>
      )}
      <header>
        <h2>{hasImports ? describeImportedUrls(audit) : 'Compare this crawl with Google’s data'}</h2>
        {!hasImports && (
          <p class="muted">
            In Search Console, open Performance, or one list of Page indexing, and choose Export, then Download CSV.
            Import the zip files here to rank findings by clicks, and to see Google’s state beside each verdict. The
            files stay on this computer.
          </p>
        )}
        <ImportPanel key={run.id} run={run} imports={audit.site.searchConsole} />
      </header>
      {hasImports && <ComparisonTabs audit={audit} />}
    </div>
  );
}
