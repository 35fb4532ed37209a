import { printWarning } from './terminal.ts';

/** Prints an unexpected exception with its stack, and sets exit status 2. */
export function reportInternalError(error: unknown): void {
  printWarning(
    `This is an internal error in Crawlsight, not in the site.\n${error instanceof Error ? error.stack : String(error)}`,
  );
  process.exitCode = 2;
}
