import { ROBOTS_MAX_BYTES, type RobotsFile } from '../core/parsers/robots/parse-robots.ts';
import { truncateLines } from '../core/text/text-blocks.ts';
import { diagnoseFileFormat } from '../core/verdict/robots-diagnostics/file-diagnostics.ts';
import { diagnoseLineSyntax } from '../core/verdict/robots-diagnostics/line-diagnostics.ts';

const MAX_SHOWN_LINES = 10;

function getFileWarning({ body, lines }: RobotsFile): string | null {
  if (body === '') return 'is empty, so it blocks nothing';
  if (body.length > ROBOTS_MAX_BYTES) return 'is over 500 KiB, which is more than search engines read';
  if (lines.some(({ field }) => field === 'user-agent')) return null;
  if (body.trimStart().startsWith('<')) return 'is markup, such as an HTML page, and holds no rules';
  const hasNonSitemapContent = lines.some(
    ({ kind, field }) => kind !== 'blank' && kind !== 'comment' && field !== 'sitemap',
  );
  return hasNonSitemapContent ? 'has no User-agent line that a crawler can read, so it blocks nothing' : null;
}

/** Returns the reasons why `file` may allow more than its author intended. */
export function getRobotsWarnings(path: string, file: RobotsFile): string[] {
  const formatDiagnostic = diagnoseFileFormat(file);
  if (formatDiagnostic?.kind === 'encoding') return [`${path}: ${formatDiagnostic.message} ${formatDiagnostic.fix}`];
  const fileWarning = getFileWarning(file);
  // These errors are invisible in an editor, so the match results alone would not reveal them.
  const lineWarnings = file.lines
    .flatMap((line) => diagnoseLineSyntax(line) ?? [])
    .filter(({ kind }) => kind === 'encoding' || kind === 'odd-character')
    .map(({ line, message, fix }) => `${path}, line ${line}: ${message} ${fix}`);
  return [...(fileWarning ? [`${path} ${fileWarning}.`] : []), ...truncateLines(lineWarnings, MAX_SHOWN_LINES)];
}
