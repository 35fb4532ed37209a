import { runListJob } from '../../api/list-job.ts';
import { createListReport } from '../../api/list-report.ts';
import type { CheckUrlListOptions } from '../../api/options.ts';
import { MAX_LIST_BYTES } from '../../core/formats/url-list/read-url-list.ts';
import { describeRun } from '../../core/presentation/run-status.ts';
import { readInputFile } from '../../node/input-file.ts';
import { cliContext } from '../context.ts';
import { setExitStatus } from '../gate.ts';
import { formatListReport, getListGateResult } from '../list-output.ts';
import { printStagingNotes } from '../staging.ts';
import { printJson, printReport, printWarning } from '../terminal.ts';

/** Reads standard input until it ends or exceeds `maxBytes`. */
async function readStandardInput(maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (process.stdin.isTTY) printWarning('Type one URL a line, then press Ctrl+D.');
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((length += chunk.length) > maxBytes) break;
  }
  return new Uint8Array(Buffer.concat(chunks));
}

const STATUS_LEVELS = { passed: 'good', failed: 'warning', unknown: 'unknown' } as const;

export async function runListCommand(
  path: string,
  options: CheckUrlListOptions & { failOnRows?: boolean; json?: boolean },
): Promise<void> {
  const bytes = await (path === '-' ? readStandardInput(MAX_LIST_BYTES) : readInputFile(path, MAX_LIST_BYTES));
  const { run, audit, list, results } = await runListJob({ bytes, path }, options, cliContext);
  const stopMessage = describeRun(run, Date.now());
  const result = getListGateResult(results, list);
  if (options.failOnRows) setExitStatus({ result });
  if (options.json) printJson(createListReport(audit, results, list));
  else printReport(formatListReport(audit, results, list, stopMessage), STATUS_LEVELS[result]);
  if (options.json && run.stopReason?.cause !== 'finished') printWarning(stopMessage);
  if (audit.pages.some(({ skipReason }) => skipReason === 'action-url')) {
    printWarning(
      'URLs that look like an action or hold a token were not requested. If that is harmless, add --fetch-anyway.',
    );
  }
  printStagingNotes(audit, options.json);
}
