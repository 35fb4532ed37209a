import type { JSX } from 'preact';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { Note } from '../../components/note.tsx';
import { LoadingIndicator } from '../loading-indicator.tsx';
import type { ViewProps } from '../view.ts';
import { ListBar } from './list-bar.tsx';
import { ListForm } from './list-form.tsx';
import { ListResultsPanel } from './list-results-panel.tsx';
import { ListState } from './list-state.ts';
import '../crawl/crawl.css';
import './list.css';

/** A module-level instance, so that a pasted list is preserved when the user switches views. */
const listState = new ListState();

function ListContent({ bot }: { bot: BotProfile }): JSX.Element {
  const { runId, run, storedRun } = listState.watcher;
  if (listState.runs.value === null) return <LoadingIndicator>Looking for stored lists…</LoadingIndicator>;
  if (listState.isEditing.value || runId.value === null) return <ListForm list={listState} bot={bot} />;
  if (!run.value || storedRun.value?.run.id !== runId.value)
    return <LoadingIndicator>Opening the list…</LoadingIndicator>;
  return (
    <>
      <ListBar list={listState} run={run.value} />
      <ListResultsPanel
        key={runId.value}
        run={run.value}
        storedRun={storedRun.value}
        bot={bot}
        onError={listState.reportError}
      />
    </>
  );
}

export function ListPanel({ bot }: { bot: BotProfile }): JSX.Element {
  const { error, isMissing } = listState.watcher;
  return (
    <>
      <div role="alert">
        {error.value && <Note icon="warning">{error.value}</Note>}
        {isMissing.value && <Note icon="warning">The list that this URL names is no longer stored.</Note>}
      </div>
      <ListContent bot={bot} />
    </>
  );
}

export const ListView = ({ report }: ViewProps): JSX.Element => <ListPanel bot={report.bot.value} />;
