import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getRenderCoverage } from '../../../../core/audit/render-coverage.ts';
import { groupFindingsByCause } from '../../../../core/findings/cause-groups.ts';
import { describeFormContribution } from '../../../../core/presentation/form-messages.ts';
import { describeSiteHealth, isActionable } from '../../../../core/presentation/overview-messages.ts';
import { describeStartError } from '../../../../core/presentation/start-error.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Icon } from '../../components/icon.tsx';
import { Note } from '../../components/note.tsx';
import { RegressionNote } from '../changes/regression-note.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { RenderNote } from '../crawl/render-note.tsx';
import { getSelectedRules } from '../crawl/rule-override.ts';
import { getCachedMuteResult } from '../pages/findings-cache.ts';
import { useDeferredAudit } from '../pages/use-deferred-audit.ts';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import type { ViewProps } from '../view.ts';
import { DepthChart } from './depth-chart.tsx';
import { OutcomeChart } from './outcome-chart.tsx';
import { SiteChecks } from './site-checks.tsx';
import { SiteFindings } from './site-findings.tsx';
import { SiteMutes } from './site-mutes.tsx';
import './overview.css';

function CoverageNotes({
  report,
  audit,
  deferredAudit,
}: ViewProps & { audit: Audit; deferredAudit: Audit }): JSX.Element {
  const { omittedUrlCount } = audit;
  const startError = describeStartError(audit);
  const formShareMessage = describeFormContribution(audit);
  return (
    <div class="limits">
      {startError && <Note icon="warning">{startError}</Note>}
      <RegressionNote report={report} bot={deferredAudit.bot} />
      <PartialCrawlNote report={report}>Figures and findings cover only what was seen.</PartialCrawlNote>
      {omittedUrlCount > 0 && (
        <Note>Seen, but neither fetched nor counted below: {formatCount(omittedUrlCount, 'more URL')}.</Note>
      )}
      {formShareMessage && <Note>{formShareMessage} Today’s Googlebot seldom submits forms.</Note>}
      <RenderNote run={report.run.value!} audit={audit} rules={getSelectedRules(report)} onError={report.reportError}>
        {getRenderCoverage(audit).renderedPages.length > 0 && <a href="#javascript">See what depends on JavaScript</a>}
      </RenderNote>
    </div>
  );
}

function OverviewContent({ report, audit }: ViewProps & { audit: Audit }): JSX.Element {
  const deferredAudit = useDeferredAudit(audit);
  const { findings, mutes } = getCachedMuteResult(deferredAudit);
  const groups = useMemo(() => groupFindingsByCause(deferredAudit, findings), [deferredAudit, findings]);
  const { headline, statusLevel } = describeSiteHealth(deferredAudit, groups, mutes);
  return (
    <div class="overview">
      <p class={`headline tone-${statusLevel}`}>
        <Icon name={statusLevel} />
        {headline}
      </p>
      <CoverageNotes report={report} audit={audit} deferredAudit={deferredAudit} />
      <SiteFindings title="Fix first" groups={groups.filter(isActionable)} audit={deferredAudit} />
      <div class="charts">
        <OutcomeChart audit={audit} />
        <DepthChart audit={audit} />
      </div>
      <SiteFindings title="Notes" groups={groups.filter((group) => !isActionable(group))} audit={deferredAudit} />
      <SiteChecks audit={deferredAudit} />
      <SiteMutes audit={deferredAudit} />
    </div>
  );
}

export function Overview({ report }: ViewProps): JSX.Element {
  const audit = report.audit.value;
  return audit ? (
    <OverviewContent key={report.storedRun.value!.run.id} report={report} audit={audit} />
  ) : (
    <NoCrawlState report={report} />
  );
}
