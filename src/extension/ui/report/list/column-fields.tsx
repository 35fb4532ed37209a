import type { JSX } from 'preact';
import type { ListColumns } from '../../../../core/formats/url-list/list-columns.ts';
import { getColumnLabel } from '../../../../core/formats/url-list/list-messages.ts';
import type { ListProps } from './list-state.ts';

/** Renders the URL and target column selectors. Changing a selection parses the list again. */
export function ColumnFields({ list, columns }: ListProps & { columns: ListColumns }): JSX.Element {
  const urlColumn = String(columns.urlIndex + 1);
  const targetColumn = columns.targetIndex === null ? null : String(columns.targetIndex + 1);
  const renderOptions = (): JSX.Element[] =>
    columns.headers.map((_, index) => (
      <option key={index} value={index + 1}>
        {getColumnLabel(columns, index)}
      </option>
    ));
  // Selecting the column that the other field uses swaps the two columns.
  const selectUrlColumn = (selectedColumn: string): void =>
    list.selectColumns({ url: selectedColumn, target: selectedColumn === targetColumn ? urlColumn : targetColumn });
  const selectTargetColumn = (selectedColumn: string | null): void =>
    list.selectColumns({
      url: selectedColumn === urlColumn ? (targetColumn ?? undefined) : urlColumn,
      target: selectedColumn,
    });
  return (
    <div class="list-columns" role="group" aria-label="Columns">
      <label>
        URLs{' '}
        <select
          name="urlColumn"
          value={urlColumn}
          onChange={({ currentTarget }) => selectUrlColumn(currentTarget.value)}
        >
          {renderOptions()}
        </select>
      </label>
      <label>
        Expected targets{' '}
        <select
          name="targetColumn"
          value={targetColumn ?? ''}
          onChange={({ currentTarget }) => selectTargetColumn(currentTarget.value || null)}
        >
          <option value="">none</option>
          {renderOptions()}
        </select>
      </label>
    </div>
  );
}
