#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { CommanderError } from 'commander';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { reportInternalError } from './internal-error.ts';
import { program } from './program.ts';
import { printWarning } from './terminal.ts';
import { redactUserInfoInMessage } from './user-info.ts';

const NO_REPORT_EXIT_STATUS = 2;

// Compiling the command's modules is a large share of a short run.
enableCompileCache();

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // EPIPE means that a consumer such as `head` has closed the pipe, which is not an error.
  if (error.code === 'EPIPE') process.exit();
  printWarning(`The output could not be written: ${error.message}`);
  process.exit(NO_REPORT_EXIT_STATUS);
});
// Ignore errors on standard error, because no stream remains to report them on.
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CrawlsightError) printWarning(redactUserInfoInMessage(error.message));
  else if (!(error instanceof CommanderError)) reportInternalError(error);
  // Commander has printed its message. It also throws after --help and --version, with exit code 0.
  if (!(error instanceof CommanderError) || error.exitCode !== 0) process.exitCode = NO_REPORT_EXIT_STATUS;
}
