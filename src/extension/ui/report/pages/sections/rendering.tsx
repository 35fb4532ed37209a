import type { JSX } from 'preact';
import { findUnloadedResources } from '../../../../../core/audit/unloaded-resources.ts';
import { getScriptChanges, type ScriptChanges } from '../../../../../core/compare/rendering/script-changes.ts';
import {
  createScriptChangeTable,
  describeMissingRender,
  listChangedSignals,
} from '../../../../../core/presentation/script-dependence-messages.ts';
import { DifferenceTable } from '../../../components/difference-table.tsx';
import { Disclosure } from '../../../components/disclosure.tsx';
import { PaginatedList } from '../../../components/paginated-list.tsx';
import { TextDiff } from '../../changes/diffs.tsx';
import { ResourceRow } from '../../javascript/resource-row.tsx';
import type { PageSectionProps } from './section-props.ts';

const hasChangedText = ({ page: { record, rawRecord } }: PageSectionProps): boolean =>
  record!.html!.textHash !== rawRecord!.html!.textHash;

function RenderedChanges({ changes, ...props }: PageSectionProps & { changes: ScriptChanges }): JSX.Element {
  const { page, runId } = props;
  const table = createScriptChangeTable(changes, page.url);
  const textKey = { runId, pageId: page.id, fetchedAt: page.rawRecord!.fetchedAt };
  return (
    <>
      {!page.rawRecord!.rendering!.isIdle && (
        <p class="muted">The page was still busy at the time limit, and was read at that point.</p>
      )}
      {table.rows.length > 0 && <DifferenceTable table={table} baseUrl={page.url} />}
      <h3>Text, raw against rendered</h3>
      {hasChangedText(props) ? (
        <TextDiff key={page.id} before={{ ...textKey, isRendered: false }} after={{ ...textKey, isRendered: true }} />
      ) : (
        <p class="muted">No lines differ.</p>
      )}
    </>
  );
}

function ResourceList({ audit, page }: PageSectionProps): JSX.Element {
  const unloadedResources = findUnloadedResources(audit, [page]);
  const unloadedUrls = new Set(unloadedResources.map(({ url }) => url));
  const resources = [
    ...unloadedResources,
    ...page.rawRecord!.rendering!.resources.filter(
      ({ url, outcome }) => outcome === 'loaded' && !unloadedUrls.has(url),
    ),
  ];
  return (
    <>
      <h3>Resources</h3>
      {resources.length === 0 && <p class="muted">None</p>}
      <PaginatedList items={resources}>
        {(resource) => <ResourceRow resource={resource} baseUrl={page.url} />}
      </PaginatedList>
    </>
  );
}

/** Compares the raw HTML of a page that the bot renders with its rendered DOM. */
export function RenderingSection(props: PageSectionProps): JSX.Element | null {
  const { audit, page } = props;
  if (page.renderState === 'not-applicable') return null;
  const changes = getScriptChanges(audit.site, page);
  const changedSignals = changes && (listChangedSignals(changes, page.url) || (hasChangedText(props) ? 'Text' : ''));
  const renderedSummary = changedSignals ? `Changes: ${changedSignals}` : 'Rendered; no signal, link or text changes';
  return (
    <Disclosure title="JavaScript" summary={changes ? renderedSummary : describeMissingRender(page)}>
      {changes ? (
        <RenderedChanges {...props} changes={changes} />
      ) : (
        <p>
          {describeMissingRender(page)}. The verdict rests on the raw HTML. See the{' '}
          <a href="#javascript">JavaScript view</a>.
        </p>
      )}
      {page.rawRecord!.rendering && <ResourceList {...props} />}
    </Disclosure>
  );
}
