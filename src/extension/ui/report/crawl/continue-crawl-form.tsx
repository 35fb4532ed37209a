import type { JSX } from 'preact';
import type { Run } from '../../../../core/model/run.ts';
import { MAX_PAGES } from '../../../../core/model/settings.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import type { ViewProps } from '../view.ts';
import { resumeRun } from './resume-run.ts';

const PAGE_LIMITS = [100, 500, 1000, 2500, 5000, MAX_PAGES];

/**
 * Renders a form that continues an incomplete crawl, with its current page limit if that has not been reached, or with
 * a higher limit.
 */
export function ContinueCrawlForm({ report, run }: ViewProps & { run: Run }): JSX.Element | null {
  const { maxPages } = run.settings;
  const pageLimits = [maxPages, ...PAGE_LIMITS.filter((pageLimit) => pageLimit > maxPages)].filter(
    (pageLimit) => pageLimit > run.progress.fetchedCount,
  );
  if (pageLimits.length === 0) return null;
  function handleSubmit(event: Event): void {
    event.preventDefault();
    const selectedPageLimit = new FormData(event.target as HTMLFormElement).get('budget');
    resumeRun(report, { runId: run.id, changes: { maxPages: Number(selectedPageLimit) } });
  }
  return (
    <form class="crawl-actions" onSubmit={handleSubmit}>
      <button>Continue</button>
      <select name="budget" aria-label="Total page limit">
        {pageLimits.map((pageLimit) => (
          <option key={pageLimit} value={pageLimit}>
            to {formatCount(pageLimit, 'page')}
          </option>
        ))}
      </select>
    </form>
  );
}
