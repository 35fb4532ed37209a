import { sendCommand } from '../../../messages/commands.ts';
import type { BackgroundCommands } from '../../../messages/protocol.ts';
import type { ReportState } from '../report-state.ts';

export function resumeRun(report: ReportState, request: BackgroundCommands['resume-crawl'][0]): void {
  report.error.value = null;
  sendCommand('resume-crawl', request).catch(report.reportError);
}
