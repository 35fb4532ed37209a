import type { JSX } from 'preact';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import type { PageChange } from '../../../../core/compare/runs/compare-runs.ts';
import type { DifferenceAspect } from '../../../../core/compare/runs/differences.ts';
import { explainVerdict } from '../../../../core/presentation/explain-verdict.ts';
import { getPageLabel, getStatusLevel } from '../../../../core/presentation/labels.ts';
import { describeRegression, getRegressionLabel } from '../../../../core/presentation/regression-messages.ts';
import { getTextKey } from '../../../storage/texts.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { useRetainedState } from '../../components/use-retained-state.tsx';
import { PageLink } from '../pages/page-link.tsx';
import { TextDiff } from './diffs.tsx';

/** One of the two runs in a comparison. */
export interface ComparedRun {
  runId: string;
  audit: Audit;
  /** True if this is the run that the other report views display. */
  isDisplayed: boolean;
}

const ASPECT_LABELS: Record<DifferenceAspect, string> = {
  status: 'Status',
  redirect: 'Redirect',
  canonical: 'Canonical',
  directives: 'Directives',
  title: 'Title',
  description: 'Description',
  text: 'Text',
};

const PageStatus = ({ page }: { page: AuditedPage }): JSX.Element => (
  <StatusLabel statusLevel={getStatusLevel(page)}>{getPageLabel(page)}</StatusLabel>
);

interface Props {
  change: PageChange;
  previous: ComparedRun;
  current: ComparedRun;
}

export function ChangeRow({
  change: { before, after, differences, regression },
  previous,
  current,
}: Props): JSX.Element {
  const [isDiffOpen, setIsDiffOpen] = useRetainedState('text-diff', false);
  const [page, { audit, isDisplayed }] = after ? [after, current] : [before!, previous];
  const isBlocked = before && after?.reason === 'robots-blocked';
  const regressionMessage =
    regression && before && after && describeRegression(regression, before.evidence.redirect?.targetUrl ?? null, after);
  return (
    <li>
      {isDisplayed ? (
        <PageLink audit={audit} url={page.url} />
      ) : (
        <UrlLink url={page.url} baseUrl={audit.view.resolvedStartUrl} />
      )}
      {before && after && getPageLabel(before) !== getPageLabel(after) && (
        <span class="muted">{getPageLabel(before)} →</span>
      )}
      {!after && <span class="muted">Earlier:</span>}
      {regression && page.index === 'yes' ? (
        <StatusLabel statusLevel="warning">{getRegressionLabel(regression)}</StatusLabel>
      ) : (
        <PageStatus page={page} />
      )}
      {isBlocked && <p class="muted">{explainVerdict(audit, after).headline}</p>}
      {regressionMessage && <p>{regressionMessage}</p>}
      {differences.map(({ aspect, before: oldValue, after: newValue }) => (
        <p key={aspect}>
          <span class="muted">{ASPECT_LABELS[aspect]}:</span>{' '}
          {aspect === 'text' ? (
            <button aria-expanded={isDiffOpen} onClick={() => setIsDiffOpen(!isDiffOpen)}>
              {isDiffOpen ? 'Hide' : 'Show'} the difference
            </button>
          ) : (
            <>
              {oldValue ? <code>{oldValue}</code> : 'none'} → {newValue ? <code>{newValue}</code> : 'none'}
            </>
          )}
        </p>
      ))}
      {isDiffOpen && before && after && (
        <TextDiff before={getTextKey(previous.runId, before)} after={getTextKey(current.runId, after)} />
      )}
    </li>
  );
}
