import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { describeCellError } from '../../../../core/formats/url-list/list-messages.ts';
import type { ListResult } from '../../../../core/formats/url-list/list-results.ts';
import type { UnreadableListRow } from '../../../../core/model/settings.ts';
import { explainVerdict } from '../../../../core/presentation/explain-verdict.ts';
import { getPageLabel } from '../../../../core/presentation/labels.ts';
import { Note } from '../../components/note.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl, UrlLink } from '../../components/url-link.tsx';
import { VerdictAnswers } from '../../components/verdict-answers.tsx';
import { FetchAnywaySection } from '../pages/sections/fetch-anyway.tsx';

const INDEXABILITY_STATUS_LEVELS = { yes: 'good', no: 'warning', unknown: 'unknown' } as const;

function ExpectedTargetStatus({ row, isAtExpectedUrl }: ListResult): JSX.Element {
  if (row.targetError) return <StatusLabel statusLevel="unknown">Target not read</StatusLabel>;
  if (row.expectedUrl === null) return <span class="muted">No expected target</span>;
  if (isAtExpectedUrl === null) return <StatusLabel statusLevel="unknown">Target not seen</StatusLabel>;
  return isAtExpectedUrl ? (
    <StatusLabel statusLevel="good">As expected</StatusLabel>
  ) : (
    <StatusLabel statusLevel="warning">Not as expected</StatusLabel>
  );
}

function formatRedirectChain({ redirectChain, row, isAtExpectedUrl }: ListResult): string {
  const steps = redirectChain.pages.map(({ url, record }, hopIndex) => [
    hopIndex > 0 && formatDisplayUrl(url, row.url),
    record?.status,
  ]);
  const chainText = steps.map((step) => step.filter(Boolean).join(' ')).join(' → ');
  return isAtExpectedUrl === false
    ? `${chainText}; expected ${formatDisplayUrl(row.expectedUrl!, row.url)}`
    : chainText;
}

interface RowProps {
  result: ListResult;
  isExpanded: boolean;
  onToggle: () => void;
}

export function ListResultRow({ result, isExpanded, onToggle }: RowProps): JSX.Element {
  const { row, redirectChain, finalPage, indexable, summary, hint } = result;
  return (
    <button class="list-row" aria-expanded={isExpanded} onClick={onToggle}>
      <span>{formatDisplayUrl(row.url)}</span>
      <StatusLabel statusLevel={INDEXABILITY_STATUS_LEVELS[indexable]}>
        {finalPage.reason === 'redirect' && redirectChain.end !== 'out-of-audit' ? summary : getPageLabel(finalPage)}
      </StatusLabel>
      <ExpectedTargetStatus {...result} />
      <code class="muted">
        {formatRedirectChain(result)}
        {hint && ` · ${hint}`}
      </code>
    </button>
  );
}

export function UnreadableRow({ row: { number, error } }: { row: UnreadableListRow }): JSX.Element {
  const message = `Row ${number}: ${describeCellError(error)}`;
  return (
    <div class="list-row" title={message}>
      <span>{error.text}</span>
      <StatusLabel statusLevel="unknown">Not read</StatusLabel>
      <span class="row-error muted">{message}</span>
    </div>
  );
}

/** Renders the full URL of each hop in `result`, and the evidence for the verdict of the last hop. */
export function ListResultDetail({
  audit,
  result,
  runId,
}: {
  audit: Audit;
  result: ListResult;
  runId: string;
}): JSX.Element {
  const { row, redirectChain, finalPage, summary, hint } = result;
  const explanation = explainVerdict(audit, finalPage);
  return (
    <section class="list-detail" aria-label="Chosen row" tabIndex={0}>
      <h2>{summary}</h2>
      <ol class="rows">
        {redirectChain.pages.map((page) => (
          <li key={page.id}>
            <UrlLink url={page.url} /> {page.record?.status} {getPageLabel(page)}
          </li>
        ))}
      </ol>
      {row.expectedUrl && (
        <p>
          Expected: <UrlLink url={row.expectedUrl} />
        </p>
      )}
      {hint && <Note>{hint}</Note>}
      <p>
        {explanation.headline} {explanation.fix}
      </p>
      <FetchAnywaySection audit={audit} page={finalPage} runId={runId} />
      <VerdictAnswers page={finalPage} explanation={explanation} />
    </section>
  );
}
