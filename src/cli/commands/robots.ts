import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { compileRobotsMatcher, type RobotsMatcherOptions, selectRobotsReader } from '../../api/robots-matcher.ts';
import { getRobotsWarnings } from '../../api/robots-warnings.ts';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { toByteString } from '../../core/parsers/robots/byte-string.ts';
import { parseRobots, ROBOTS_READ_BYTES } from '../../core/parsers/robots/parse-robots.ts';
import { truncateLines } from '../../core/text/text-blocks.ts';
import { collapseToSingleLine, formatCount } from '../../core/text/text-format.ts';
import { readInputFile } from '../../node/input-file.ts';
import { printLine, printWarning } from '../terminal.ts';

const MAX_PRINTED_INVALID_LINES = 10;

export async function runRobotsCommand(path: string, options: RobotsMatcherOptions): Promise<void> {
  const reader = selectRobotsReader(options, printWarning);
  const file = parseRobots(toByteString(await readInputFile(path, ROBOTS_READ_BYTES)));
  const matchUrl = compileRobotsMatcher(file, reader);
  for (const message of getRobotsWarnings(path, file)) printWarning(message);
  if (process.stdin.isTTY) printWarning('Type one URL or path a line, then press Ctrl+D.');

  // PowerShell's `>` writes UTF-16, with a byte order mark.
  const input = legacyHookDecode(await buffer(process.stdin), 'utf-8');
  const rows: string[] = [];
  const invalidLines: string[] = [];
  for (const [index, line] of input.split(/\r\n?|\n/).entries()) {
    const text = line.trim();
    if (text === '') continue;
    const { result, lineNumber } = matchUrl(text);
    rows.push(`${result}\t${result === 'invalid' ? collapseToSingleLine(text) : text}\t${lineNumber}`);
    if (result === 'invalid') invalidLines.push(`line ${index + 1}: ${text.slice(0, 100)}`);
  }

  if (rows.length > 0) printLine(rows.join('\n'));
  else printWarning('Standard input held no URLs.');
  if (invalidLines.length === 0) return;
  const message = [
    `Each line of the input must be one http(s) URL, or a path that starts with "/", in UTF-8. ${formatCount(invalidLines.length, 'line')} could not be read:`,
    ...truncateLines(invalidLines, MAX_PRINTED_INVALID_LINES),
  ].join('\n  ');
  if (invalidLines.length === rows.length) throw new CrawlsightError(message);
  printWarning(message);
}
