import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { loadColumnVisibility } from '../../../storage/page-columns.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { usePreference } from '../../state/use-preference.ts';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import type { ViewProps } from '../view.ts';
import { ColumnChooser } from './column-chooser.tsx';
import { PAGE_TABLE_COLUMNS, sortPages } from './columns.ts';
import { filterPages } from './facets.ts';
import { FilterBar } from './filter-bar.tsx';
import { PageDetail } from './page-detail.tsx';
import { PageTable } from './page-table.tsx';
import { ParameterTable } from './parameter-table.tsx';
import { openPageDetail, pageQuery, updatePageQuery } from './query-state.ts';
import { useDeferredAudit } from './use-deferred-audit.ts';
import './pages.css';

interface Props extends ViewProps {
  audit: Audit;
  runId: string;
  columnVisibility: Record<string, boolean | undefined>;
}

function PageBrowser({ report, audit, runId, columnVisibility }: Props): JSX.Element {
  const { search, outcome, status, parameter, depth, sitemap, via, group, sort, url } = pageQuery.value;
  // Link metrics are more expensive to compute than all verdicts, so they use the deferred audit.
  const deferredAudit = useDeferredAudit(audit);
  const sortedPages = useMemo(() => sortPages(audit.pages, sort, deferredAudit), [audit, sort, deferredAudit]);
  const otherFilters = [search, outcome, status, depth, sitemap, via];
  const rows = useMemo(() => filterPages(sortedPages, pageQuery.value), [sortedPages, parameter, ...otherFilters]);
  const isGrouped = group !== '' || parameter !== '';
  const groupedPages = useMemo(
    () => (isGrouped ? filterPages(audit.pages, { ...pageQuery.value, parameter: '' }) : null),
    [audit, isGrouped, ...otherFilters],
  );
  const availableColumns = PAGE_TABLE_COLUMNS.filter(({ isAvailable }) => isAvailable?.(audit) ?? true);
  const visibleColumns = availableColumns.filter(({ id, isOptional }) => columnVisibility[id] ?? !isOptional);
  const panesRef = useRef<HTMLDivElement>(null);

  function closeDetail(): void {
    // In a narrow window, the table becomes visible and focusable only after the detail panel is removed.
    const focusTable = (): void => panesRef.current?.querySelector<HTMLElement>('.page-table')!.focus();
    addEventListener('hashchange', () => setTimeout(focusTable), { once: true });
    openPageDetail('');
  }

  return (
    <div class="pages">
      <FilterBar audit={audit} matchCount={rows.length}>
        <label class="group-switch">
          <input
            type="checkbox"
            name="group"
            checked={isGrouped}
            onChange={() => updatePageQuery({ group: isGrouped ? '' : 'parameter', parameter: '' })}
          />
          Group by parameter
        </label>
        <ColumnChooser
          availableColumns={availableColumns}
          visibleColumns={visibleColumns}
          onError={report.reportError}
        />
      </FilterBar>
      {groupedPages && <ParameterTable pages={groupedPages} baseUrl={audit.view.resolvedStartUrl} />}
      <div ref={panesRef} class="panes" onKeyDown={({ key }) => key === 'Escape' && url && closeDetail()}>
        <div class="table-pane">
          <PageTable rows={rows} visibleColumns={visibleColumns} audit={deferredAudit} />
          {rows.length === 0 && (
            <EmptyState icon="info" title="No URL matches">
              <p>Change the search or the filters, or clear them.</p>
            </EmptyState>
          )}
        </div>
        {url && <PageDetail audit={audit} runId={runId} url={url} onClose={closeDetail} />}
      </div>
    </div>
  );
}

export function PagesView({ report }: ViewProps): JSX.Element | null {
  const columnVisibility = usePreference(
    () => loadColumnVisibility(PAGE_TABLE_COLUMNS.map(({ id }) => id)),
    report.reportError,
  );
  const audit = report.audit.value;
  if (!audit) return <NoCrawlState report={report} />;
  const runId = report.storedRun.value!.run.id;
  return (
    columnVisibility && (
      <PageBrowser key={runId} report={report} columnVisibility={columnVisibility} audit={audit} runId={runId} />
    )
  );
}
