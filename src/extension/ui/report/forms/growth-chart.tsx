import type { JSX } from 'preact';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';

/** Renders a line chart of `growth`, the cumulative number of new pages or results after each submission. */
export function GrowthChart({ growth, unit }: { growth: number[]; unit: 'page' | 'result' }): JSX.Element {
  const totalCount = growth.at(-1) ?? 0;
  const points = [0, ...growth].map(
    (cumulativeCount, submissionCount) =>
      `${(100 * submissionCount) / growth.length},${100 - (100 * cumulativeCount) / (totalCount || 1)}`,
  );
  const increases = growth.flatMap((cumulativeCount, index) =>
    cumulativeCount > (growth[index - 1] ?? 0) ? [{ submissionCount: index + 1, cumulativeCount }] : [],
  );
  const summary = `${formatCount(totalCount, `new ${unit}`)} in ${formatCount(growth.length, 'submission')}`;
  return (
    <div>
      <h3>New {unit}s against submissions</h3>
      <div class="growth" role="img" aria-label={summary}>
        <span>{totalCount}</span>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polyline points={points.join(' ')} />
        </svg>
        <span>0</span>
        <span>{formatCount(growth.length, 'submission')}</span>
      </div>
      <Disclosure title="As text" summary={summary}>
        <ul class="rows">
          {increases.map(({ submissionCount, cumulativeCount }) => (
            <li key={submissionCount}>
              {formatCount(cumulativeCount, unit)} after submission {submissionCount}
            </li>
          ))}
        </ul>
        {unit === 'result' && <p class="muted">A result is a link on a result page, or a row if there are no links.</p>}
      </Disclosure>
    </div>
  );
}
