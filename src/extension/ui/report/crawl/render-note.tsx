import type { ComponentChildren, JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getRenderCoverage } from '../../../../core/audit/render-coverage.ts';
import { getImportedRunResumeError } from '../../../../core/formats/run-file/imported-run.ts';
import { hasQueuedUrls, isPaused, type RuleOverride, type Run } from '../../../../core/model/run.ts';
import { canOverrideRobots } from '../../../../core/model/settings.ts';
import { describeRenderCoverage } from '../../../../core/presentation/render-coverage.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { CAN_RENDER_IN_ISOLATION } from '../../../messages/render-support.ts';
import { Note } from '../../components/note.tsx';
import { NO_RENDERER_MESSAGE } from './fields/render-fields.tsx';
import { toRuleOverride } from './rule-override.ts';
import { getCrawlStartError } from './start-crawl.ts';

interface Props {
  run: Run;
  audit: Audit;
  /** The bot and draft of `audit`. */
  rules: RuleOverride;
  onError: (error: unknown) => void;
}

/** Returns the reason why the unrendered pages of `run` cannot be rendered under `rules`, or null if they can. */
function getRenderError({ run, audit, rules }: Props): string | null {
  if (!CAN_RENDER_IN_ISOLATION) return NO_RENDERER_MESSAGE;
  if (rules.robotsDraft && !canOverrideRobots(run.settings))
    return 'Only a crawl of your own server can render under a draft robots.txt.';
  return getCrawlStartError(audit.bot) ?? (run.imported ? getImportedRunResumeError(audit.site) : null);
}

function RenderAction(props: Props): JSX.Element | null {
  const { run, audit, rules, onError } = props;
  if (!getRenderCoverage(audit).unrenderedPages.some(({ url }) => audit.view.canFetch(url))) return null;
  const errorMessage = getRenderError(props);
  if (errorMessage) return <>{errorMessage}</>;
  if (run.stopReason === null || isPaused(run)) return null;
  const renderRemainingPages = (): Promise<unknown> =>
    sendCommand('resume-crawl', {
      runId: run.id,
      changes: { render: 'always' },
      ruleOverride: toRuleOverride(rules, run),
    }).catch(onError);
  return <button onClick={renderRemainingPages}>Render the rest{hasQueuedUrls(run) && ' and continue'}</button>;
}

/** Renders the number of rendered pages, and a button that fetches the remaining pages again and renders them. */
export function RenderNote({ children, ...props }: Props & { children?: ComponentChildren }): JSX.Element {
  const { unrenderedPages, failedPages } = getRenderCoverage(props.audit);
  return (
    <Note icon={unrenderedPages.length + failedPages.length > 0 ? 'unknown' : 'info'}>
      {describeRenderCoverage(props.audit)} <RenderAction {...props} /> {children}
    </Note>
  );
}
