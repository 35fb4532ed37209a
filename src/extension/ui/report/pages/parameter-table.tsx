import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { AuditedPage } from '../../../../core/audit/audit.ts';
import { addThousandsSeparators } from '../../../../core/text/text-format.ts';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { useRetainedState } from '../../components/use-retained-state.tsx';
import { formatIndexableShare, groupPagesByParameter, type ParameterGroup } from './parameter-groups.ts';
import { pageQuery, updatePageQuery } from './query-state.ts';

const ROW_COUNT_INCREMENT = 100;
const COLUMN_TITLES = ['Parameter', 'URLs', 'Indexable', 'Non-indexable', 'No verdict', 'Indexable share', 'Example'];

function ParameterRow({ group, baseUrl }: { group: ParameterGroup; baseUrl: string }): JSX.Element {
  const { name, pages, indexableCount, nonIndexableCount } = group;
  const isSelected = pageQuery.value.parameter === name;
  const counts = [pages.length, indexableCount, nonIndexableCount, pages.length - indexableCount - nonIndexableCount];
  return (
    <tr>
      <th scope="row">
        <button aria-pressed={isSelected} onClick={() => updatePageQuery({ parameter: isSelected ? '' : name })}>
          {/* Percent-encode control characters, spaces and bidirectional marks, which a decoded name may contain. */}
          <code>{name.replace(/[\p{C}\p{Z}]/gu, encodeURIComponent)}</code>
        </button>
      </th>
      {counts.map((count, index) => (
        <td key={index} class={count === 0 ? 'muted' : undefined}>
          {addThousandsSeparators(count)}
        </td>
      ))}
      <td>{formatIndexableShare(group)}</td>
      <td class="muted">{formatDisplayUrl(pages[0]!.url, baseUrl)}</td>
    </tr>
  );
}

/** Renders the query parameters of `pages` with their counts. Selecting one filters the page table by it. */
export function ParameterTable({ pages, baseUrl }: { pages: AuditedPage[]; baseUrl: string }): JSX.Element {
  const groups = useMemo(() => groupPagesByParameter(pages), [pages]);
  const [maxRowCount, setMaxRowCount] = useRetainedState('parameter-count', ROW_COUNT_INCREMENT);
  if (groups.length === 0) return <p class="parameter-table bar muted">None of these URLs has a query parameter.</p>;
  return (
    <div class="parameter-table">
      <table aria-label="Query parameters">
        <thead>
          <tr>
            {COLUMN_TITLES.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {groups.slice(0, maxRowCount).map((group) => (
            <ParameterRow key={group.name} group={group} baseUrl={baseUrl} />
          ))}
        </tbody>
      </table>
      {groups.length > maxRowCount && (
        <button onClick={() => setMaxRowCount(maxRowCount + ROW_COUNT_INCREMENT)}>
          Show more ({addThousandsSeparators(groups.length - maxRowCount)} left)
        </button>
      )}
    </div>
  );
}
