import type { Run } from '../../model/run.ts';
import type { RecordBatch } from '../../model/site.ts';
import type { StoredText } from '../../model/stored-text.ts';

export const RUN_FILE_FORMAT = 'crawlsight-run';
export const RUN_FILE_VERSION = 2;
export const RUN_FILE_EXTENSION = '.crawlsight';

/** All stored data of a run. */
export interface RunArchive {
  run: Run;
  batches: Omit<RecordBatch, 'texts'>[];
  /** The stored page texts, by page id. */
  texts: Map<number, StoredText>;
}

/** Thrown when a run file is rejected. The message is suitable for display to the user. */
export class RunFileError extends Error {}

/** Thrown when stored records are invalid. `detail` is a clause that says how. */
export class CorruptFileError extends RunFileError {
  readonly detail: string;

  constructor(detail: string) {
    super(`The file is damaged: ${detail}. Export the crawl again.`);
    this.detail = detail;
  }
}
