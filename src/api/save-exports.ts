import { existsSync } from 'node:fs';
import type { Audit } from '../core/audit/audit.ts';
import type { MuteResult } from '../core/findings/mutes.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../core/formats/exports/export-formats.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { assertPathWritable, type FileContent, resolveOutputPath } from '../node/output-file.ts';
import type { JobContext } from './job-context.ts';
import type { ExportOptions } from './options.ts';

const OPTION_NAMES: Record<ExportFormat['id'], keyof ExportOptions> = {
  html: 'saveHtml',
  csv: 'saveCsv',
  links: 'saveLinks',
  json: 'saveJson',
  markdown: 'saveMarkdown',
  sitemap: 'saveSitemap',
};

export const getExportPaths = (options: ExportOptions): (string | undefined)[] =>
  Object.values(OPTION_NAMES).map((name) => options[name]);

const WRITE_ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'its directory does not exist',
  ENOTDIR: 'its directory does not exist',
  EISDIR: 'it is a directory',
  EACCES: 'permission was denied for the file or its directory',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is exceeded',
  EBUSY: 'another program has it open',
};

const describeWriteError = ({ code = '', message }: NodeJS.ErrnoException): string =>
  WRITE_ERROR_MESSAGES[code] ?? message;

/** Throws for an output path that is unwritable, repeated or also an input. Call it before a crawl, which can take hours. */
export function assertOutputPaths(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const inputPaths = inputs.flatMap((input) => (input && existsSync(input) ? resolveOutputPath(input) : []));
  const usedPaths = new Set<string>();
  for (const path of outputs.filter((output) => output !== undefined)) {
    try {
      assertPathWritable(path);
    } catch (error) {
      throw new CrawlsightError(`${path} cannot be written: ${describeWriteError(error as NodeJS.ErrnoException)}.`);
    }
    const resolvedPath = resolveOutputPath(path);
    if (inputPaths.includes(resolvedPath)) throw new CrawlsightError(`${path} is the input. Save to another file.`);
    if (usedPaths.has(resolvedPath))
      throw new CrawlsightError(`${path} is the output path of two exports. Use a different path for each.`);
    usedPaths.add(resolvedPath);
  }
}

/** Returns true if the file was written. A failure goes to `context.onSaveError`. */
export async function saveFile(path: string, content: FileContent, context: JobContext): Promise<boolean> {
  try {
    await context.writeFile(path, content);
    return true;
  } catch (error) {
    context.onSaveError(
      `${path} was not saved. Writing failed: ${describeWriteError(error as NodeJS.ErrnoException)}.`,
    );
    return false;
  }
}

/** Writes each requested export. One that is refused or fails does not prevent the others. */
export async function saveExports(
  options: ExportOptions,
  audit: Audit,
  { findings, mutes }: MuteResult,
  context: JobContext,
): Promise<void> {
  for (const format of EXPORT_FORMATS) {
    const path = options[OPTION_NAMES[format.id]];
    if (path === undefined) continue;
    const unavailableReason = format.getUnavailableReason?.(audit);
    if (unavailableReason) context.onSaveError(`${path} was not saved. ${unavailableReason}`);
    else if (await saveFile(path, await format.write(audit, findings, mutes), context)) {
      context.warn([`Saved ${path}.`, ...(format.getNotes?.(audit) ?? [])].join(' '));
    }
  }
}
