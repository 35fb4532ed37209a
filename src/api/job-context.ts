import type { Credentials } from '../core/model/settings.ts';
import type { FileContent } from '../node/output-file.ts';

export interface ProgressEvent {
  /** Pages requested so far. */
  fetchedCount: number;
  /** Pages still queued within the page limit. */
  queuedCount: number;
  /** The state in one line of English. */
  message: string;
}

/** The interface between a job and its caller, implemented by the CLI and by the library. */
export interface JobContext {
  /** Returns the signal that stops the job. It is called just before the first request. */
  getStopSignal(): AbortSignal;
  getCredentials(user: string, origin: string): Promise<Credentials>;
  writeFile(path: string, content: FileContent): Promise<void>;
  warn: (message: string) => void;
  /** Receives null when the last request has ended. */
  onProgress: (event: ProgressEvent | null) => void;
  /** Receives the message for a file that was not written to its path. The job continues. */
  onSaveError: (message: string) => void;
  /** Receives an unexpected exception that stopped a crawl. The job continues with a partial report. */
  onInternalError: (error: unknown) => void;
}
