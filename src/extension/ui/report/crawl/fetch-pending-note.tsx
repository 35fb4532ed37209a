import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Run } from '../../../../core/model/run.ts';
import { canOverrideRobots, MAX_PAGES } from '../../../../core/model/settings.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Note } from '../../components/note.tsx';
import type { ViewProps } from '../view.ts';
import { resumeRun } from './resume-run.ts';
import { getOriginalRules, getSelectedRules, isSameRuleOverride, toRuleOverride } from './rule-override.ts';
import { getCrawlStartError } from './start-crawl.ts';

/**
 * Renders a button that fetches the URLs that are reachable for the selected bot or draft, but were not reachable under
 * the rules of the crawl.
 */
export function FetchPendingNote({ report, run }: ViewProps & { run: Run }): JSX.Element | null {
  const isOwnershipConfirmed = useSignal(false);
  const bot = report.bot.value;
  const ruleOverride = getSelectedRules(report);
  if (isSameRuleOverride(ruleOverride, run.ruleOverride ?? getOriginalRules(run)) || getCrawlStartError(bot))
    return null;
  const audit = report.audit.value;
  const pendingCount = audit?.incompleteReasons.includes('pending')
    ? audit.pages.filter(({ skipReason }) => skipReason === 'pending').length
    : 0;
  if (pendingCount === 0) return null;

  const { fetchedCount } = run.progress;
  const maxPages = Math.min(MAX_PAGES, Math.max(run.settings.maxPages, fetchedCount + pendingCount));
  const remainingCapacity = maxPages - fetchedCount;
  const requiresOwnership = ruleOverride.robotsDraft !== null && !canOverrideRobots(run.settings);
  const fetchPendingUrls = (): void =>
    resumeRun(report, {
      runId: run.id,
      changes: { maxPages, pace: requiresOwnership ? 'owner' : run.settings.pace },
      ruleOverride: toRuleOverride(ruleOverride, run),
    });
  return (
    <Note icon="unknown">
      {ruleOverride.robotsDraft && 'Under the draft, '}
      {bot.name} could reach {formatCount(pendingCount, 'URL')} that this crawl has not fetched.{' '}
      {remainingCapacity <= 0 ? (
        `A crawl holds no more than ${formatCount(MAX_PAGES, 'page')}.`
      ) : (
        <>
          {requiresOwnership && (
            <>
              Only the owner may set the live robots.txt aside, and the crawl then goes at full speed.{' '}
              <label>
                <input
                  type="checkbox"
                  checked={isOwnershipConfirmed.value}
                  onChange={({ currentTarget }) => (isOwnershipConfirmed.value = currentTarget.checked)}
                />{' '}
                This is my server
              </label>{' '}
            </>
          )}
          <button disabled={requiresOwnership && !isOwnershipConfirmed.value} onClick={fetchPendingUrls}>
            Fetch {formatCount(Math.min(pendingCount, remainingCapacity), 'URL')}
          </button>
        </>
      )}
    </Note>
  );
}
