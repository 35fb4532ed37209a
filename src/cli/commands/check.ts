import { runCheckJob } from '../../api/check-job.ts';
import { createReport } from '../../api/job-result.ts';
import type { CheckPageOptions } from '../../api/options.ts';
import { explainVerdict } from '../../core/presentation/explain-verdict.ts';
import { formatMutesSection } from '../../core/presentation/mute-messages.ts';
import { formatPageCheckText } from '../../core/presentation/page-text.ts';
import { cliContext } from '../context.ts';
import { printGate, setExitStatus } from '../gate.ts';
import { printStagingNotes } from '../staging.ts';
import { printJson, printReport, printWarning } from '../terminal.ts';

export async function runCheckCommand(url: string, options: CheckPageOptions & { json?: boolean }): Promise<void> {
  const result = await runCheckJob(url, options, cliContext);
  const { audit, findings, mutes, gate, isStopped } = result;
  setExitStatus(gate);
  if (options.json) printJson(createReport(result));
  else {
    const lines = [formatPageCheckText(audit, findings), ...formatMutesSection(mutes)];
    printReport(lines.join('\n'), explainVerdict(audit, audit.start).statusLevel);
  }
  printStagingNotes(audit, options.json);
  printGate(gate, options.json);
  if (isStopped) printWarning('Stopped by you. The report is partial.');
  if (audit.start.skipReason === 'action-url')
    printWarning('The URL was not requested. If that is harmless, add --fetch-anyway.');
}
