import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getIndexOutcome, summarizeOutcomes } from '../../../../core/presentation/outcome-summary.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { DEPTH_FACET_LABELS, getDepthFacetKey } from '../pages/facets.ts';
import { formatPagesHash } from '../pages/page-hash.ts';
import { ChartBar, type ChartSegment } from './chart-bar.tsx';

export function DepthChart({ audit }: { audit: Audit }): JSX.Element {
  const pagesByDepth = Map.groupBy(audit.pages, getDepthFacetKey);
  const summaries = summarizeOutcomes(audit);
  const maxCount = Math.max(...pagesByDepth.values().map(({ length }) => length));
  const rows = [...DEPTH_FACET_LABELS].flatMap(([depth, depthLabel]) => {
    const pages = pagesByDepth.get(depth);
    if (!pages) return [];
    const pagesByOutcome = Object.groupBy(pages, getIndexOutcome);
    const segments = summaries.map(({ outcome, label: outcomeLabel, statusLevel }): ChartSegment => {
      const count = pagesByOutcome[outcome]?.length ?? 0;
      return {
        count,
        statusLevel,
        href: formatPagesHash({ outcome, depth }),
        title: `${depthLabel}, ${outcomeLabel.toLowerCase()}: ${count}`,
      };
    });
    return { depth, depthLabel, segments };
  });
  return (
    <section>
      <h2 id="by-depth">
        Crawl depth <span class="muted">Fewest clicks from the start</span>
      </h2>
      <table class="chart" aria-labelledby="by-depth">
        <thead>
          <tr>
            <td colSpan={2} />
            {summaries.map(({ label: outcomeLabel, statusLevel }) => (
              <th key={outcomeLabel} scope="col">
                <StatusLabel statusLevel={statusLevel}>{outcomeLabel}</StatusLabel>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ depth, depthLabel, segments }) => (
            <tr key={depth}>
              <th scope="row">
                <a href={formatPagesHash({ depth })}>{depthLabel}</a>
              </th>
              <td class="picture">
                <ChartBar segments={segments} maxCount={maxCount} />
              </td>
              {segments.map(({ count, href, title }) => (
                <td key={href}>
                  {count === 0 ? (
                    <span class="muted">0</span>
                  ) : (
                    <a href={href} title={title}>
                      {count.toLocaleString('en')}
                    </a>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
