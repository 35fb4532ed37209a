import type { JSX } from 'preact';
import { saveColumnVisibility } from '../../../storage/page-columns.ts';
import { Icon } from '../../components/icon.tsx';
import type { PageTableColumn } from './columns.ts';
import { pageQuery, updatePageQuery } from './query-state.ts';

interface Props {
  availableColumns: PageTableColumn[];
  visibleColumns: PageTableColumn[];
  onError: (error: unknown) => void;
}

export function ColumnChooser({ availableColumns, visibleColumns, onError }: Props): JSX.Element {
  function setColumnVisible(id: string, isVisible: boolean): void {
    // Without its header, the sort order of a hidden column could be neither seen nor changed.
    if (!isVisible && [id, `-${id}`].includes(pageQuery.value.sort)) updatePageQuery({ sort: '' });
    saveColumnVisibility(id, isVisible).catch(onError);
  }
  return (
    <>
      <button class="column-button" popovertarget="column-chooser">
        Columns <Icon name="chevron" />
      </button>
      <div id="column-chooser" class="column-chooser" popover="auto" role="group" aria-label="Columns">
        {availableColumns.map((column) => (
          <label key={column.id}>
            <input
              type="checkbox"
              value={column.id}
              checked={visibleColumns.includes(column)}
              disabled={column.id === 'url'}
              onChange={({ currentTarget }) => setColumnVisible(column.id, currentTarget.checked)}
            />
            {column.title}
          </label>
        ))}
      </div>
    </>
  );
}
