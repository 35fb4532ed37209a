import type { JSX } from 'preact';
import type { VerdictChangeGroup } from '../../../../core/compare/draft/verdict-changes.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import type { Answer } from '../../../../core/verdict/bots/bot-profile.ts';
import { BOTS, getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { Note } from '../../components/note.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import type { RobotsTesterProps } from './robots-tester-state.ts';
import { AccessStatus, MatchedRuleLine, TESTER_ROW_HEIGHT_PX } from './url-row.tsx';

const MAX_SUMMARY_BOT_NAMES = 2;
const PREVIOUS_ACCESS_LABELS: Record<Answer, string> = { yes: 'allowed', no: 'blocked', unknown: 'unknown' };

const formatBotNames = (botIds: string[]): string => botIds.map((id) => getBotProfile(id).name).join(', ');
const getBotIndex = (id: string): number => BOTS.findIndex((bot) => bot.id === id);

function VerdictChangeDisclosure({
  tester,
  change,
  isInitiallyOpen,
}: RobotsTesterProps & { change: VerdictChangeGroup; isInitiallyOpen: boolean }): JSX.Element {
  const { urls, botId: selectedBotId, selectedBotDecisions: decisions } = tester.comparison.value!;
  const botIds = change.bots.toSorted(
    (a, b) => Number(b === selectedBotId) - Number(a === selectedBotId) || getBotIndex(a) - getBotIndex(b),
  );
  const noncompliantBotIds = botIds.filter((id) => getBotProfile(id).obeysRobots !== 'yes');
  const compliantBotIds = botIds.filter((id) => !noncompliantBotIds.includes(id));
  const overflowSuffix =
    botIds.length > MAX_SUMMARY_BOT_NAMES ? ` and ${botIds.length - MAX_SUMMARY_BOT_NAMES} more` : '';
  const summary = (
    <>
      <AccessStatus answer={change.to} /> for {formatBotNames(botIds.slice(0, MAX_SUMMARY_BOT_NAMES))}
      {overflowSuffix}, was {PREVIOUS_ACCESS_LABELS[change.from]}
    </>
  );
  return (
    <Disclosure title={formatCount(change.urls.length, 'URL')} summary={summary} isInitiallyOpen={isInitiallyOpen}>
      {overflowSuffix && compliantBotIds.length > 0 && <p class="muted small">{formatBotNames(compliantBotIds)}.</p>}
      {noncompliantBotIds.length > 0 && (
        <p class="muted small">Addressed, but may ignore robots.txt: {formatBotNames(noncompliantBotIds)}.</p>
      )}
      <VirtualList label="Changed URLs" rowCount={change.urls.length} rowHeight={TESTER_ROW_HEIGHT_PX}>
        {(rowIndex) => (
          <>
            <UrlLink url={urls[change.urls[rowIndex]!]!} baseUrl={tester.report.siteUrl} />
            {decisions && botIds[0] === selectedBotId && (
              <MatchedRuleLine tester={tester} line={decisions.lines[change.urls[rowIndex]!]!} />
            )}
          </>
        )}
      </VirtualList>
    </Disclosure>
  );
}

export function VerdictChangeList({ tester }: RobotsTesterProps): JSX.Element {
  const comparison = tester.comparison.value;
  if (!tester.report.draft.value || !comparison) {
    return (
      <EmptyState icon="info" title="Edit the file to see what changes">
        <p>The URLs that your draft blocks or unblocks are listed here, for every bot. Editing sends no request.</p>
      </EmptyState>
    );
  }
  const { verdictChanges, pending, urls } = comparison;
  return (
    <div class="flips" aria-busy={tester.isStale.value || pending.length > 0}>
      {verdictChanges.length === 0 ? (
        <EmptyState icon="good" title="No changed URLs">
          <p>The draft changes no verdict for the {formatCount(urls.length, 'URL')} tested. Add your own under URLs.</p>
        </EmptyState>
      ) : (
        <PaginatedList items={verdictChanges}>
          {(change) => (
            <li>
              <VerdictChangeDisclosure
                tester={tester}
                change={change}
                isInitiallyOpen={verdictChanges.indexOf(change) < 4}
              />
            </li>
          )}
        </PaginatedList>
      )}
      {pending.length > 0 && <Note>Still to come: {formatBotNames(pending)}.</Note>}
    </div>
  );
}
