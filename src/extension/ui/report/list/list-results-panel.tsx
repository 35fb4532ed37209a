import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { auditSite } from '../../../../core/audit/audit.ts';
import { maskTokens } from '../../../../core/formats/exports/token-mask.ts';
import {
  formatListAsCsv,
  getListResults,
  getRowResult,
  isUnreadableRow,
  type ListOutcome,
  type ListResult,
  mergeUnreadableRows,
} from '../../../../core/formats/url-list/list-results.ts';
import type { Run } from '../../../../core/model/run.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import type { StoredRun } from '../../../storage/runs.ts';
import { VirtualList } from '../../components/virtual-list.tsx';
import { RenderNote } from '../crawl/render-note.tsx';
import { downloadFile } from '../download.ts';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { ListResultDetail, ListResultRow, UnreadableRow } from './list-result-row.tsx';

const FILTERS = {
  All: () => true,
  Failed: (outcome: ListOutcome) => getRowResult(outcome) === 'failed',
  Unknown: (outcome: ListOutcome) => getRowResult(outcome) === 'unknown',
};
const FILTER_NAMES = Object.keys(FILTERS) as (keyof typeof FILTERS)[];

interface Props {
  /** The run record, which is refreshed more often than `storedRun`. */
  run: Run;
  storedRun: StoredRun;
  bot: BotProfile;
  onError: (error: unknown) => void;
}

export function ListResultsPanel({ run, storedRun, bot, onError }: Props): JSX.Element {
  const filter = FILTER_NAMES.find((name) => name === getViewParameter('filter')) ?? 'All';
  const audit = useMemo(() => auditSite(storedRun.site, bot), [storedRun, bot]);
  const results = useMemo(() => mergeUnreadableRows(getListResults(audit), audit.site.unreadableRows), [audit]);
  const filteredResults = results.filter(FILTERS[filter]);
  // The selection is a 1-based position, because a listed URL may repeat or contain a token.
  const selectedOutcome = results[Number(getViewParameter('row')) - 1];
  const expandedResult = filteredResults.find(
    (outcome): outcome is ListResult => !isUnreadableRow(outcome) && outcome === selectedOutcome,
  );
  const fileName = `url-list-${bot.id}-${filter.toLowerCase()}.csv`;
  return (
    <>
      <RenderNote run={run} audit={audit} rules={{ botId: bot.id, robotsDraft: null }} onError={onError} />
      <div class="bar list-filters" role="group" aria-label="Rows to show">
        {FILTER_NAMES.map((name) => (
          <button key={name} aria-pressed={filter === name} onClick={() => updateViewParameters({ filter: name })}>
            {name} {results.filter(FILTERS[name]).length.toLocaleString('en')}
          </button>
        ))}
        <button
          class="done"
          onClick={() => downloadFile(fileName, maskTokens(audit, formatListAsCsv(filteredResults)), 'text/csv')}
        >
          Download CSV
        </button>
      </div>
      {filteredResults.length === 0 && <p class="loading">No such row.</p>}
      <div class="list-results" hidden={filteredResults.length === 0}>
        <VirtualList key={filter} label="Results" rowCount={filteredResults.length} rowHeight={44}>
          {(index) => {
            const result = filteredResults[index]!;
            if (isUnreadableRow(result)) return <UnreadableRow row={result} />;
            const isExpanded = result === expandedResult;
            return (
              <ListResultRow
                result={result}
                isExpanded={isExpanded}
                onToggle={() => updateViewParameters({ row: isExpanded ? '' : String(results.indexOf(result) + 1) })}
              />
            );
          }}
        </VirtualList>
        {expandedResult && <ListResultDetail audit={audit} result={expandedResult} runId={storedRun.run.id} />}
      </div>
    </>
  );
}
