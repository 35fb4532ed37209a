import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { describeRendering, RENDERING_TITLE } from '../../../../core/compare/rendering/rendering-tables.ts';
import {
  getResourceProblems,
  RESOURCE_PROBLEMS_TITLE,
  type ResourceProblem,
} from '../../../../core/presentation/resource-problems.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { DifferenceTable } from '../../components/difference-table.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Note } from '../../components/note.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { SourceQuotes } from '../../components/source-quotes.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { useAsyncValue } from '../../components/use-async-value.ts';
import type { PageCheck } from '../../state/page-check.ts';
import { getRenderingComparison } from '../../state/rendering-comparison-cache.ts';
import './rendering.css';

function ResourceList({ problems, baseUrl }: { problems: ResourceProblem[]; baseUrl: string }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <div class="resources">
      <h3>{RESOURCE_PROBLEMS_TITLE}</h3>
      <PaginatedList items={problems}>
        {({ url, clause, robotsLine }) => (
          <li>
            <UrlLink url={url} baseUrl={baseUrl} />
            <span class="muted">{clause}</span>
            <SourceQuotes quotes={robotsLine ? [robotsLine] : []} />
          </li>
        )}
      </PaginatedList>
    </div>
  );
}

export function RenderingSection({ check, audit }: { check: PageCheck; audit: Audit }): JSX.Element | null {
  const { url, renderState } = audit.start;
  const loadResult = useAsyncValue(`${renderState} ${url}`, () => getRenderingComparison(check, audit));
  if (loadResult && 'error' in loadResult) {
    return (
      <Note icon="warning">
        The HTML was not compared with your tab, because of an error in Crawlsight: {loadResult.error}
      </Note>
    );
  }
  if (!loadResult?.value || check.isRendering.value) return null;
  const { summary, tables } = describeRendering(loadResult.value, audit);
  const resourceProblems = getResourceProblems(audit, audit.start);
  const resourceSummary =
    resourceProblems.length > 0 ? `. ${formatCount(resourceProblems.length, 'resource')} blocked or failed` : '';
  const canRender = renderState === 'not-rendered' && !check.renderFallbackCause.value;
  return (
    <section class="rendering" aria-label="What JavaScript changes">
      {tables.length + resourceProblems.length === 0 ? (
        <p class="unchanged">
          <strong>{RENDERING_TITLE}</strong> <span class="muted">{summary}</span>
        </p>
      ) : (
        <Disclosure title={RENDERING_TITLE} summary={summary + resourceSummary}>
          {tables.map((table) => (
            <DifferenceTable key={table.cause} table={table} baseUrl={url} />
          ))}
          <ResourceList problems={resourceProblems} baseUrl={url} />
          {canRender && <button onClick={() => check.requestRender()}>Render in isolation</button>}
        </Disclosure>
      )}
    </section>
  );
}
