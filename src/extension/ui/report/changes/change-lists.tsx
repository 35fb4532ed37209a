import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type ChangeKind, compareRuns } from '../../../../core/compare/runs/compare-runs.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Note } from '../../components/note.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { ChangeRow, type ComparedRun } from './change-row.tsx';
import { RobotsDiff } from './diffs.tsx';

const CHANGE_LISTS: [kind: ChangeKind, title: string, description?: string][] = [
  ['stopped', 'Regressions', 'lost indexability, content or a redirect'],
  ['uncertain', 'Now unknown', 'may have regressed, and the later crawl cannot tell'],
  ['added', 'New'],
  ['gone', 'Gone', 'no link or sitemap that the later crawl read leads there'],
  ['changed', 'Changed'],
];

export function ChangeLists({ previous, current }: { previous: ComparedRun; current: ComparedRun }): JSX.Element {
  const comparison = useMemo(() => compareRuns(previous.audit, current.audit), [previous.audit, current.audit]);
  const { robots, unchanged, byPath } = comparison;
  const renderChangeList = (kind: ChangeKind, title: string, description?: string): JSX.Element | null =>
    comparison[kind].length === 0 ? null : (
      <div key={kind} data-change={kind}>
        <Disclosure
          title={title}
          summary={`${formatCount(comparison[kind].length, 'page')}${description ? `: ${description}` : ''}`}
          isInitiallyOpen={kind !== 'uncompared'}
        >
          <PaginatedList items={comparison[kind]}>
            {(change) => (
              <ChangeRow
                key={(change.after ?? change.before)!.url}
                change={change}
                previous={previous}
                current={current}
              />
            )}
          </PaginatedList>
        </Disclosure>
      </div>
    );
  const unchangedMessage = `${formatCount(unchanged, 'page')} ${unchanged === 1 ? 'is' : 'are'} the same for ${current.audit.bot.name}.`;
  const hasNoChanges = robots.length === 0 && CHANGE_LISTS.every(([kind]) => comparison[kind].length === 0);
  const revalidatedCount = current.audit.pages.filter(({ record }) => record?.isRevalidated).length;
  return (
    <>
      {byPath && <Note>The crawls are of two origins, so their pages are matched by path.</Note>}
      {!previous.audit.isCrawlComplete && (
        <Note>The earlier crawl is partial: a page that it did not reach is not new.</Note>
      )}
      {!current.audit.isCrawlComplete && (
        <Note>The later crawl is partial: a page that it did not reach is not gone.</Note>
      )}
      {hasNoChanges && (
        <EmptyState icon="info" title="No change found">
          <p>{unchangedMessage}</p>
        </EmptyState>
      )}
      {CHANGE_LISTS.map((entry) => renderChangeList(...entry))}
      {robots.map((change) => (
        <RobotsDiff key={change.before.origin} {...change} />
      ))}
      {renderChangeList('uncompared', 'Not compared', 'fetched by only one of the crawls')}
      {!hasNoChanges && <Note>{unchangedMessage}</Note>}
      {revalidatedCount > 0 && (
        <Note>
          For {formatCount(revalidatedCount, 'page')} the later crawl took the server’s word that nothing changed.
        </Note>
      )}
    </>
  );
}
