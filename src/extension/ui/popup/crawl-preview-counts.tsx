import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type AuditedPage, auditSite } from '../../../core/audit/audit.ts';
import { summarizeOutcomes } from '../../../core/presentation/outcome-summary.ts';
import { describeIncompleteReasons } from '../../../core/presentation/run-status.ts';
import { describeStartError } from '../../../core/presentation/start-error.ts';
import { formatCount } from '../../../core/text/text-format.ts';
import { getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import type { StoredRun } from '../../storage/runs.ts';
import { Disclosure } from '../components/disclosure.tsx';
import { Icon } from '../components/icon.tsx';
import { Note } from '../components/note.tsx';
import { PageRow } from '../components/page-row.tsx';
import { PaginatedList } from '../components/paginated-list.tsx';

export function CrawlPreviewCounts({ storedRun, botId }: { storedRun: StoredRun; botId: string }): JSX.Element {
  const audit = useMemo(
    () => auditSite(storedRun.site, getBotProfile(botId)),
    [storedRun.site, storedRun.batchCount, botId],
  );
  const counters = useMemo(() => summarizeOutcomes(audit), [audit]);
  const startError = describeStartError(audit);
  const expandedLabel = useSignal<string | null>(null);
  const expandedCounter = counters.find(({ label }) => label === expandedLabel.value);
  const renderPageList = (pages: AuditedPage[]): JSX.Element => (
    <PaginatedList items={pages}>
      {(page) => <PageRow key={page.id} page={page} baseUrl={storedRun.run.settings.startUrl} hasStatusLabel={false} />}
    </PaginatedList>
  );
  return (
    <>
      {startError && <Note icon="warning">{startError}</Note>}
      {storedRun.run.stopReason && !audit.isCrawlComplete && (
        <p class="muted">{describeIncompleteReasons(audit.incompleteReasons)}</p>
      )}
      <div class="counters">
        {counters.map((counter) => (
          <button
            key={counter.label}
            class={`tone-${counter.statusLevel}`}
            aria-expanded={counter === expandedCounter}
            onClick={() => (expandedLabel.value = counter === expandedCounter ? null : counter.label)}
          >
            <strong>
              <Icon name={counter.statusLevel} />
              {counter.pages.length.toLocaleString('en')}
            </strong>{' '}
            {counter.label}
          </button>
        ))}
      </div>
      {expandedCounter && (
        <section key={expandedCounter.label} class="counted" aria-label={`${expandedCounter.label} URLs`}>
          {expandedCounter.pages.length === 0 && (
            <p class="muted">{storedRun.run.stopReason ? 'None.' : 'None so far.'}</p>
          )}
          {expandedCounter.outcome === 'indexed' && renderPageList(expandedCounter.pages)}
          {expandedCounter.causes.map(({ label, pages }) => (
            <Disclosure key={label} title={label} summary={formatCount(pages.length, 'URL')}>
              {renderPageList(pages)}
            </Disclosure>
          ))}
        </section>
      )}
    </>
  );
}
