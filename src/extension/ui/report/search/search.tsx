import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { buildSearchResults } from '../../../../core/presentation/search-results.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import type { StoredRun } from '../../../storage/runs.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StateScope } from '../../components/use-retained-state.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import type { ViewProps } from '../view.ts';
import type { SearchWorkerResponse } from './search-messages.ts';
import { SearchResultRow } from './search-result-row.tsx';
import { useSearch } from './use-search.ts';
import './search.css';

type MatchesResponse = SearchWorkerResponse & { type: 'matches' };

function SearchResultGroups({
  audit,
  runId,
  response,
}: {
  audit: Audit;
  runId: string;
  response: MatchesResponse;
}): JSX.Element {
  const { terms, matches } = response;
  const results = useMemo(() => buildSearchResults(audit, matches), [audit, matches]);
  const { name } = audit.bot;
  if (terms.length === 0) {
    return (
      <EmptyState icon="info" title="Search what the crawler saw">
        <p>Type a word, in any language, to see which pages {name} could return for it and which it skips.</p>
      </EmptyState>
    );
  }
  if (results.length === 0) {
    return (
      <EmptyState icon="info" title={`No fetched page holds ${terms.length > 1 ? 'all of these words' : 'this word'}`}>
        <p>Words match whole. Text that a script adds is searched only on pages that were rendered for {name}.</p>
      </EmptyState>
    );
  }
  const groupTitles = { yes: `${name} could return`, no: `${name} skips`, unknown: `Unknown for ${name}` };
  return (
    <>
      {Object.entries(groupTitles).map(([answer, title]) => {
        const group = results.filter(({ isRetrievable }) => isRetrievable === answer);
        if (group.length === 0 && answer !== 'yes') return null;
        return (
          <section key={answer} data-returned={answer}>
            <h2>
              {title}: {formatCount(group.length, 'page')}
            </h2>
            <StateScope key={terms.join(' ')} name={`${answer} ${terms.join(' ')}`}>
              <PaginatedList items={group}>
                {(result) => (
                  <SearchResultRow
                    key={result.page.id}
                    result={result}
                    runId={runId}
                    terms={terms}
                    baseUrl={audit.view.resolvedStartUrl}
                  />
                )}
              </PaginatedList>
            </StateScope>
          </section>
        );
      })}
    </>
  );
}

function formatSearchStatus(response: SearchWorkerResponse | null): string {
  if (response?.type === 'fault') return `The search failed. ${response.message}`;
  if (response?.type !== 'matches') return 'Reading the stored text…';
  const pageCountText = formatCount(response.searchedCount, 'page');
  return response.terms.length > 0
    ? `Found in ${response.matches.size.toLocaleString('en')} of ${pageCountText}`
    : `${pageCountText} to search`;
}

function RunSearch({ report, audit, storedRun }: ViewProps & { audit: Audit; storedRun: StoredRun }): JSX.Element {
  const searchText = getViewParameter('search');
  const response = useSearch(storedRun.run.id, audit, searchText);
  return (
    <div class="search">
      <div class="bar" role="search">
        <input
          type="search"
          aria-label="Words to find in the crawl’s text"
          placeholder="Words to find"
          dir="auto"
          maxLength={200}
          value={searchText}
          onInput={({ currentTarget }) => updateViewParameters({ search: currentTarget.value })}
        />
        <span class="muted" role="status">
          {formatSearchStatus(response)}
        </span>
      </div>
      {response?.type === 'progress' && (
        <progress aria-label="Pages read" value={response.loadedCount} max={response.totalCount} />
      )}
      <PartialCrawlNote report={report}>Only fetched pages are searched.</PartialCrawlNote>
      {response?.type === 'matches' && (
        <SearchResultGroups audit={audit} runId={storedRun.run.id} response={response} />
      )}
    </div>
  );
}

export function SearchView({ report }: ViewProps): JSX.Element {
  const [audit, storedRun] = [report.audit.value, report.storedRun.value];
  if (!audit || !storedRun) return <NoCrawlState report={report} />;
  return <RunSearch key={storedRun.run.id} report={report} audit={audit} storedRun={storedRun} />;
}
