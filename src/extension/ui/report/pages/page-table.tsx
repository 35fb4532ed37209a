import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { getStatusLevel } from '../../../../core/presentation/labels.ts';
import { isSameUrl } from '../../../../core/url/url-identity.ts';
import { Icon } from '../../components/icon.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { useVirtualRows } from '../../components/use-virtual-rows.ts';
import { TABLE_ROW_HEIGHT_PX, useScrollAnchor } from '../use-scroll-anchor.ts';
import type { PageTableColumn } from './columns.ts';
import { formatUpdatedPagesHash, openPageDetail, pageQuery, updatePageQuery } from './query-state.ts';

interface Props {
  rows: AuditedPage[];
  visibleColumns: PageTableColumn[];
  /** The audit from which link metrics are computed. */
  audit: Audit;
}

const getColumnClassName = ({ id, isNumeric }: PageTableColumn): string => `column-${id}${isNumeric ? ' numeric' : ''}`;

function ColumnHeader({ column }: { column: PageTableColumn }): JSX.Element {
  const { sort } = pageQuery.value;
  const sortDirection = sort === column.id ? 'ascending' : sort === `-${column.id}` ? 'descending' : 'none';
  const nextSortKey = { none: column.id, ascending: `-${column.id}`, descending: '' }[sortDirection];
  return (
    <div role="columnheader" class={getColumnClassName(column)} aria-sort={sortDirection}>
      <button onClick={() => updatePageQuery({ sort: nextSortKey })}>
        {column.title}
        {sortDirection !== 'none' && <Icon name="chevron" />}
      </button>
    </div>
  );
}

function Cell({ column, page, audit }: { column: PageTableColumn; page: AuditedPage; audit: Audit }): JSX.Element {
  const value = column.getValue(page, audit);
  const text = column.isUrl && value ? formatDisplayUrl(String(value), audit.view.resolvedStartUrl) : value;
  return (
    <div role="gridcell" class={getColumnClassName(column)} title={typeof value === 'string' ? value : undefined}>
      {column.id === 'outcome' ? <StatusLabel statusLevel={getStatusLevel(page)}>{text}</StatusLabel> : text}
    </div>
  );
}

/**
 * Renders the virtualized page grid. The grid retains the focus and a cursor identifies the active row, so rows can be
 * added or removed safely.
 */
export function PageTable({ rows, visibleColumns, audit }: Props): JSX.Element {
  const { url } = pageQuery.value;
  const [cursorUrl, setCursorUrl] = useState(url);
  const cursorIndex = useMemo(() => rows.findIndex((page) => isSameUrl(page.url, cursorUrl)), [rows, cursorUrl]);
  const { scrollContainerRef, rowIndexes } = useVirtualRows(rows.length, TABLE_ROW_HEIGHT_PX, cursorIndex);
  useScrollAnchor(scrollContainerRef, rows, formatUpdatedPagesHash({ url: '' }));
  const columns = url ? visibleColumns.filter(({ isSecondary }) => !isSecondary) : visibleColumns;

  function moveCursorTo(index: number): void {
    if (!rows[index]) return;
    setCursorUrl(rows[index].url);
    const container = scrollContainerRef.current!;
    const minScrollTop = (index + 2) * TABLE_ROW_HEIGHT_PX - container.clientHeight;
    container.scrollTop = Math.min(index * TABLE_ROW_HEIGHT_PX, Math.max(container.scrollTop, minScrollTop));
  }
  useLayoutEffect(() => moveCursorTo(rows.findIndex((page) => isSameUrl(page.url, url))), [url]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey) return;
    const visibleRowCount = Math.max(1, Math.floor(scrollContainerRef.current!.clientHeight / TABLE_ROW_HEIGHT_PX) - 1);
    const offsetsByKey = { ArrowDown: 1, ArrowUp: -1, PageDown: visibleRowCount, PageUp: -visibleRowCount };
    const rowOffset = { ...offsetsByKey, End: Infinity, Home: -Infinity }[event.key];
    if (rowOffset !== undefined) moveCursorTo(Math.max(0, Math.min(rows.length - 1, cursorIndex + rowOffset)));
    else if (event.key === 'Enter' && cursorIndex >= 0) openPageDetail(cursorUrl);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={scrollContainerRef}
      class="page-table"
      style={{ '--row-height': `${TABLE_ROW_HEIGHT_PX}px` }}
      role="grid"
      aria-label="Pages"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={cursorIndex < 0 ? undefined : `page-row-${rows[cursorIndex]!.id}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1}>
        {columns.map((column) => (
          <ColumnHeader key={column.id} column={column} />
        ))}
      </div>
      <div role="rowgroup" style={{ height: `${rows.length * TABLE_ROW_HEIGHT_PX}px` }}>
        {rowIndexes.map((index) => {
          const page = rows[index]!;
          return (
            <div
              key={page.id}
              id={`page-row-${page.id}`}
              class={index === cursorIndex ? 'cursor' : undefined}
              style={{ top: `${index * TABLE_ROW_HEIGHT_PX}px` }}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={isSameUrl(page.url, url)}
              onClick={() => openPageDetail(page.url)}
            >
              {columns.map((column) => (
                <Cell key={column.id} column={column} page={page} audit={audit} />
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
