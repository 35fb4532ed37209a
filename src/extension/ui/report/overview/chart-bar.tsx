import type { JSX } from 'preact';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';

export interface ChartSegment {
  count: number;
  statusLevel: StatusLevel;
  href: string;
  title: string;
}

/**
 * Renders one stacked chart bar. It is hidden from assistive technology, because the adjacent counts provide the same
 * links.
 */
export function ChartBar({ segments, maxCount }: { segments: ChartSegment[]; maxCount: number }): JSX.Element {
  const formatPercentage = (count: number): string => `${(100 * count) / maxCount}%`;
  let cumulativeCount = 0;
  return (
    <svg class="chart-bar" aria-hidden="true">
      {segments
        .filter(({ count }) => count > 0)
        .map(({ count, statusLevel, href, title }) => {
          const x = formatPercentage(cumulativeCount);
          cumulativeCount += count;
          return (
            <a key={href} href={href} tabindex={-1} class={`tone-${statusLevel}`}>
              <title>{title}</title>
              <rect x={x} width={formatPercentage(count)} height="100%" />
            </a>
          );
        })}
    </svg>
  );
}
