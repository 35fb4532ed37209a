import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getStatusLevel } from '../../../../core/presentation/labels.ts';
import { summarizeOutcomes } from '../../../../core/presentation/outcome-summary.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { getCauseFacetKey } from '../pages/facets.ts';
import { formatPagesHash } from '../pages/page-hash.ts';
import { ChartBar, type ChartSegment } from './chart-bar.tsx';

interface OutcomeRowProps extends ChartSegment {
  maxCount: number;
  isCause?: true;
}

function OutcomeRow({ maxCount, isCause, ...segment }: OutcomeRowProps): JSX.Element {
  const { count, statusLevel, href, title } = segment;
  return (
    <tr class={isCause ? 'cause' : 'outcome'}>
      <th scope="row">
        <a href={href}>
          <StatusLabel statusLevel={statusLevel}>{title}</StatusLabel>
        </a>
      </th>
      <td class="picture">
        <ChartBar segments={[segment]} maxCount={maxCount} />
      </td>
      <td>{count.toLocaleString('en')}</td>
    </tr>
  );
}

export function OutcomeChart({ audit }: { audit: Audit }): JSX.Element {
  const maxCount = audit.pages.length;
  return (
    <section>
      <h2 id="by-outcome">
        Indexability{' '}
        <span class="muted">
          {formatCount(maxCount, 'URL')} for {audit.bot.name}
        </span>
      </h2>
      <table class="chart" aria-labelledby="by-outcome">
        {summarizeOutcomes(audit).map(({ outcome, label: outcomeLabel, statusLevel, pages: outcomePages, causes }) => (
          <tbody key={outcome}>
            <OutcomeRow
              title={outcomeLabel}
              statusLevel={statusLevel}
              count={outcomePages.length}
              maxCount={maxCount}
              href={formatPagesHash({ outcome })}
            />
            {causes.map(({ label, pages }) => (
              <OutcomeRow
                key={label}
                title={label}
                statusLevel={getStatusLevel(pages[0]!)}
                count={pages.length}
                maxCount={maxCount}
                href={formatPagesHash({ outcome: getCauseFacetKey(outcome, label) })}
                isCause
              />
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
