import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';
import type { StatusLevel } from '../core/presentation/labels.ts';
import { escapeControlCharacters } from '../core/text/control-characters.ts';
import { decodeUrlsInText } from '../core/url/url-display.ts';

/** Writes `content` to standard output. A write error is emitted on `process.stdout`. */
export function writeStandardOutput(content: string | Uint8Array): void {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return void stdout.write(content);
  // Node's file stream ignores a partial write, which is the first symptom of a full disk.
  try {
    writeFileSync(stdout.fd, content);
  } catch (error) {
    stdout.emit('error', error);
  }
}

export const printLine = (text: string): void => writeStandardOutput(`${escapeControlCharacters(text)}\n`);

export const printJson = (value: unknown): void => printLine(JSON.stringify(value, null, 2));

const STATUS_LEVEL_COLOURS = {
  good: 'green',
  error: 'red',
  warning: 'yellow',
  skipped: 'bold',
  unknown: 'cyan',
} as const;

/**
 * Prints a report and colours its second line, the verdict, by `statusLevel`. `styleText` omits the colour unless the
 * terminal supports it.
 */
export function printReport(text: string, statusLevel: StatusLevel): void {
  const lines = escapeControlCharacters(decodeUrlsInText(text)).split('\n');
  writeStandardOutput(
    `${lines.with(1, styleText(['bold', STATUS_LEVEL_COLOURS[statusLevel]], lines[1]!)).join('\n')}\n`,
  );
}

export function printWarning(message: string): void {
  process.stderr.write(`crawlsight: ${escapeControlCharacters(message)}\n`);
}

/** Overwrites the progress line on standard error if that is a terminal. An empty `text` clears the line. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(escapeControlCharacters(text).slice(0, (stderr.columns || 80) - 1));
  stderr.clearLine(1);
}
