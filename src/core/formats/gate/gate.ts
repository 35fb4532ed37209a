import type { Audit, IncompleteReason } from '../../audit/audit.ts';
import { getRedirectChain } from '../../audit/redirect-chain.ts';
import type { Finding, Severity } from '../../findings/finding.ts';
import { signInRequiredRule } from '../../findings/rules/sign-in-required.ts';
import { isSuccess } from '../../http/status-codes.ts';
import type { StopReason } from '../../model/run.ts';
import { describeIncompleteReasons } from '../../presentation/run-status.ts';
import { indentLines } from '../../text/text-blocks.ts';
import { formatCount } from '../../text/text-format.ts';
import { classifyPlaceholder } from '../../verdict/placeholder-page.ts';
import type { BaselineComparison, GatedPage } from './baseline-comparison.ts';

export const FAIL_LEVELS = ['error', 'warning'] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

const FAILING_SEVERITIES: Record<FailLevel, Severity[]> = { error: ['error'], warning: ['error', 'warning'] };

/** The `gate` field of a JSON report. */
export interface Gate {
  result: 'passed' | 'failed' | 'unknown';
  /** Sentences that explain why the run is too incomplete to pass the gate. */
  incomplete: string[];
  baseline: BaselineComparison | null;
  failOn: { level: FailLevel; findings: string[]; cutShort: boolean; startUnread: boolean } | null;
}

export interface GateOptions {
  baseline?: BaselineComparison | null;
  level: FailLevel | undefined;
  /** The cause of the run's stop reason. */
  stopCause: StopReason['cause'];
  /** True if the gate may pass although a limit left URLs unchecked. */
  allowPartial?: boolean;
}

/** The incomplete reasons that leave pages unchecked. A depth limit is excluded, because the user requested it. */
const UNCHECKED_PAGE_REASONS: ReadonlySet<IncompleteReason> = new Set(['pending', 'overflow', 'firewall', 'robots']);

/**
 * Returns true if the start URL gave no usable page (sign-in, firewall or error), so that an absence of findings is
 * inconclusive.
 */
function isStartUnread(audit: Audit): boolean {
  // A page check may target the sign-in page itself, so `signInRequiredRule` counts only for a crawl or after a
  // redirect.
  const expectsOtherPages = audit.site.settings.mode === 'crawl' || audit.start.reason === 'redirect';
  // Run the rule directly, because muting its finding does not make the site readable.
  if (expectsOtherPages && signInRequiredRule.findInstances(audit).length > 0) return true;
  const { record, reason } = getRedirectChain(audit, audit.start).pages.at(-1)!;
  if (!record || !isSuccess(record.status) || reason === 'challenged' || reason === 'no-response') return true;
  if (reason === 'soft-404' || record.status === 204 || (reason === 'no-content' && record.html)) return true;
  const placeholder = record.html && classifyPlaceholder(record.html);
  return Boolean(placeholder) && placeholder !== 'sign-in-page';
}

export function evaluateGate(
  audit: Audit,
  findings: Finding[],
  { baseline = null, level, stopCause, allowPartial = false }: GateOptions,
): Gate | null {
  if (!baseline && !level) return null;
  const isAborted = stopCause !== 'finished' && stopCause !== 'budget';
  // Baseline URLs are fetched regardless of the page limit, so only --fail-on depends on the pages beyond the limit.
  const incompleteReasons = audit.incompleteReasons.filter(
    (incompleteReason) =>
      !allowPartial && (level ? UNCHECKED_PAGE_REASONS.has(incompleteReason) : incompleteReason === 'overflow'),
  );
  const incomplete = [
    isAborted && 'The run ended early.',
    !isAborted && incompleteReasons.length > 0 && describeIncompleteReasons(incompleteReasons),
    baseline?.partial && !allowPartial && 'The baseline is partial: its own crawl was cut short.',
  ].filter((sentence) => typeof sentence === 'string');
  const failOn = level
    ? {
        level,
        findings: findings.filter(({ severity }) => FAILING_SEVERITIES[level].includes(severity)).map(({ id }) => id),
        cutShort: isAborted || incompleteReasons.length > 0,
        startUnread: isStartUnread(audit),
      }
    : null;
  // A confirmed failure takes precedence over unknown results.
  const hasFailed = baseline?.lost.length || failOn?.findings.length;
  const isInconclusive = incomplete.length > 0 || baseline?.unknown.length || failOn?.startUnread;
  return { result: hasFailed ? 'failed' : isInconclusive ? 'unknown' : 'passed', incomplete, baseline, failOn };
}

const RESULT_MESSAGES: Record<Gate['result'], string> = {
  passed: 'The gate passed.',
  failed: 'The gate failed.',
  unknown: 'The gate could not decide.',
};

function describeCoverage({ unguarded, appShells }: BaselineComparison): string[] {
  const causes = [
    [unguarded.noVerdict, 'without a verdict in the baseline'],
    [unguarded.notInBaseline, 'not in the baseline'],
    [unguarded.otherOrigin, 'redirecting on another origin'],
  ] as const;
  const total = causes.reduce((sum, [count]) => sum + count, 0);
  const details = causes.flatMap(([count, cause]) => (count > 0 ? [`${count} ${cause}`] : []));
  return [
    `${formatCount(total, 'URL')} ${total === 1 ? 'is' : 'are'} unguarded${total > 0 ? `: ${details.join(', ')}` : ''}.`,
    ...(appShells > 0
      ? [`The content of ${formatCount(appShells, 'app shell')} is unguarded, as no script was run.`]
      : []),
  ];
}

function formatComparisonLines({ checked, lost, unknown }: BaselineComparison): string[] {
  const totalLabel = `${formatCount(checked, 'URL')} that the baseline guards`;
  const formatSection = (title: string, pages: GatedPage[]): string[] =>
    pages.length === 0
      ? []
      : [
          `${title}: ${pages.length} of ${totalLabel}.`,
          ...indentLines(pages.map(({ url, reason, explanation }) => `${url} [${reason}] ${explanation}`)),
        ];
  if (lost.length + unknown.length === 0) return [`None is lost of ${totalLabel}.`];
  return [...formatSection('Regressed', lost), ...formatSection('Now unknown', unknown)];
}

function formatFailOnLine({ level, findings, cutShort, startUnread }: NonNullable<Gate['failOn']>): string {
  const severities = FAILING_SEVERITIES[level].join(' or ');
  if (findings.length > 0) return `Findings of severity ${severities}: ${findings.join(', ')}.`;
  if (startUnread) return `No finding of severity ${severities}, but the start led to no page that could be read.`;
  return `No finding of severity ${severities}${cutShort ? ' so far, but the run was cut short' : ''}.`;
}

/** Formats the gate result as plain text. Lists every regressed or unknown URL, without truncation. */
export const formatGateAsText = ({ result, incomplete, baseline, failOn }: Gate): string =>
  [
    RESULT_MESSAGES[result],
    ...incomplete,
    ...(baseline ? [...formatComparisonLines(baseline), ...describeCoverage(baseline)] : []),
    ...(failOn ? [formatFailOnLine(failOn)] : []),
  ].join('\n');
