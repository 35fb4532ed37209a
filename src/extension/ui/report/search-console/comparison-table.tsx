import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import type { ComparedPage } from '../../../../core/audit/search-console/comparison.ts';
import { hasImportedClicks } from '../../../../core/audit/search-console/page-data.ts';
import { getPageLabel, getStatusLevel } from '../../../../core/presentation/labels.ts';
import { DISAGREEMENT_MESSAGES } from '../../../../core/presentation/search-console-messages.ts';
import { addThousandsSeparators } from '../../../../core/text/text-format.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { PageLink } from '../pages/page-link.tsx';

const ROW_COUNT_INCREMENT = 200;

export function ComparisonTable({ audit, rows }: { audit: Audit; rows: ComparedPage[] }): JSX.Element {
  const visibleCount = Math.max(ROW_COUNT_INCREMENT, Number(getViewParameter('rows')) || 0);
  const hasClicks = hasImportedClicks(audit);
  const hasStates = audit.site.searchConsole.some(({ kind }) => kind !== 'performance');
  const renderRow = ({ page, clicks, state, lastCrawled, disagreement }: ComparedPage): JSX.Element => (
    <tr key={page.id}>
      <th scope="row">
        <PageLink audit={audit} url={page.url} />
      </th>
      {hasClicks && <td class="clicks">{clicks !== null && addThousandsSeparators(clicks)}</td>}
      {hasStates && (
        <td>
          <bdi>{state?.name}</bdi>
          {lastCrawled && <p class="muted small">Last crawled {lastCrawled}</p>}
        </td>
      )}
      <td>
        <StatusLabel statusLevel={getStatusLevel(page)}>{getPageLabel(page)}</StatusLabel>
        {disagreement && <p class="muted small">{DISAGREEMENT_MESSAGES[disagreement]}</p>}
      </td>
    </tr>
  );
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>URL</th>
            {hasClicks && <th class="clicks">Clicks</th>}
            {hasStates && <th>Google’s state</th>}
            <th>Verdict now</th>
          </tr>
        </thead>
        <tbody>{rows.slice(0, visibleCount).map(renderRow)}</tbody>
      </table>
      {rows.length > visibleCount && (
        <button onClick={() => updateViewParameters({ rows: String(visibleCount + ROW_COUNT_INCREMENT) })}>
          Show more ({addThousandsSeparators(rows.length - visibleCount)} left)
        </button>
      )}
    </>
  );
}
