import { ROBOTS_MAX_BYTES, type RobotsFile } from '../../parsers/robots/parse-robots.ts';
import { createDiagnostic, type Diagnostic, isRuleLine } from './diagnostic.ts';

const YANDEX_MAX_RULE_COUNT = 2048;
const SAVE_AS_TEXT_FIX = 'Save the file as plain text in UTF-8.';

function isHtmlFile({ body, lines }: RobotsFile): boolean {
  const prefix = body.slice(0, 2000).replace('\xef\xbb\xbf', '').trimStart();
  if (/^<(?:!doctype\s+html|html|head|body)\b/i.test(prefix)) return true;
  return prefix.startsWith('<') && !lines.some(({ field }) => field === 'user-agent');
}

/** Returns a diagnostic if `file` is not plain text, or null. Per-line diagnostics are not useful for such a file. */
export function diagnoseFileFormat(file: RobotsFile): Diagnostic | null {
  if (/^(?:\xff\xfe|\xfe\xff)/.test(file.body) || file.body.slice(0, 16).split('\0').length > 4) {
    return createDiagnostic(
      'encoding',
      1,
      'error',
      'The file is UTF-16 or binary: engines find no rules.',
      SAVE_AS_TEXT_FIX,
    );
  }
  if (file.body.startsWith('{\\rtf')) {
    return createDiagnostic('encoding', 1, 'error', 'The file is RTF: its markup spoils the rules.', SAVE_AS_TEXT_FIX);
  }
  if (!isHtmlFile(file)) return null;
  const message = 'This is an HTML page. Engines read only lines that happen to be valid rules.';
  return createDiagnostic('html', 1, 'warning', message, 'Serve a plain text file here, or return 404.');
}

export function diagnoseFileSize({ body, lines }: RobotsFile): Diagnostic[] {
  const fix = 'Shorten it: one wildcard can replace many rules.';
  if (body.length <= ROBOTS_MAX_BYTES) {
    const excessRule = lines.filter(isRuleLine)[YANDEX_MAX_RULE_COUNT];
    const message = `Yandex reports a file of over ${YANDEX_MAX_RULE_COUNT} rules as an error.`;
    return excessRule ? [createDiagnostic('too-large', excessRule.lineNumber, 'info', message, fix)] : [];
  }
  const message = 'The file passes 500 KiB here. Google ignores the rest, and Yandex the whole file.';
  return [createDiagnostic('too-large', lines.length, 'error', message, fix)];
}
