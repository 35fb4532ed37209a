import type { JobContext } from '../api/job-context.ts';
import { getContentChunks, isStandardOutputPath, writeOutputFile } from '../node/output-file.ts';
import { reportInternalError } from './internal-error.ts';
import { readCredentials } from './password.ts';
import { interceptStopSignals } from './stop-signals.ts';
import { printWarning, showProgress, writeStandardOutput } from './terminal.ts';

export const cliContext: JobContext = {
  getStopSignal: interceptStopSignals,
  getCredentials: readCredentials,
  async writeFile(path, content) {
    interceptStopSignals();
    if (isStandardOutputPath(path)) for (const chunk of getContentChunks(content)) writeStandardOutput(chunk);
    else await writeOutputFile(path, content);
  },
  warn: printWarning,
  onProgress: (event) => showProgress(event?.message ?? ''),
  onSaveError(message) {
    printWarning(message);
    process.exitCode ??= 1;
  },
  onInternalError: reportInternalError,
};
