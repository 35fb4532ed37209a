import { type CrawlResult, runCrawlJob, runReportJob, runResumeJob } from '../../api/crawl-job.ts';
import { createReport } from '../../api/job-result.ts';
import type { CrawlSiteOptions, OpenRunOptions } from '../../api/options.ts';
import { parseHostSuffixes } from '../../core/audit/external-domains.ts';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { formatMutesSection } from '../../core/presentation/mute-messages.ts';
import { describeIncompleteReasons, describeRun } from '../../core/presentation/run-status.ts';
import { cliContext } from '../context.ts';
import { formatCrawlReport } from '../crawl-text.ts';
import { printGate, setExitStatus } from '../gate.ts';
import { printStagingNotes } from '../staging.ts';
import { printJson, printReport, printWarning } from '../terminal.ts';

interface OutputOptions {
  suffix?: string;
  json?: boolean;
}

function validateSuffix({ suffix = '', json }: OutputOptions): void {
  if (suffix && json)
    throw new CrawlsightError('--suffix filters only the text report. --json always lists every external URL.');
  if (parseHostSuffixes(suffix)) return;
  throw new CrawlsightError(`--suffix takes domain suffixes, such as .br or .com.br,.ru, not "${suffix}".`);
}

function printCrawlResult(result: CrawlResult, { suffix = '', json }: OutputOptions): void {
  const { run, audit, findings, mutes, gate } = result;
  const stopMessage = describeRun(run, Date.now());
  setExitStatus(gate);
  if (json) {
    printJson(createReport(result));
    if (run.stopReason?.cause !== 'finished') printWarning(stopMessage);
    else if (!audit.isCrawlComplete) printWarning(describeIncompleteReasons(audit.incompleteReasons));
  } else {
    const hasIndexablePage = audit.pages.some(({ index }) => index === 'yes');
    const lines = [formatCrawlReport(audit, findings, stopMessage, suffix), ...formatMutesSection(mutes)];
    printReport(lines.join('\n'), hasIndexablePage ? 'good' : 'warning');
  }
  printStagingNotes(audit, json);
  printGate(gate, json);
}

export async function runCrawlCommand(
  url: string | undefined,
  options: CrawlSiteOptions & OutputOptions & { resume?: string },
): Promise<void> {
  validateSuffix(options);
  const { resume } = options;
  if (url !== undefined && resume !== undefined)
    throw new CrawlsightError('--resume continues the stored crawl, so it takes no URL.');
  if (url === undefined && resume === undefined) throw new CrawlsightError('Give the URL to crawl, or --resume FILE.');
  const result = url === undefined ? runResumeJob(resume!, options, cliContext) : runCrawlJob(url, options, cliContext);
  printCrawlResult(await result, options);
}

export async function runReportCommand(path: string, options: OpenRunOptions & OutputOptions): Promise<void> {
  validateSuffix(options);
  printCrawlResult(await runReportJob(path, options, cliContext), options);
}
