import type { Audit } from '../../audit/audit.ts';
import type { Finding } from '../../findings/finding.ts';
import type { AppliedMute } from '../../findings/mutes.ts';
import { getMissingAnchorNotes } from '../../presentation/anchor-messages.ts';
import { escapeControlCharacters } from '../../text/control-characters.ts';
import { toReport } from '../json-report.ts';
import { formatFindingsMarkdown } from './finding-markdown.ts';
import { renderHtmlReport } from './html-report.ts';
import { generateLinksCsv } from './links-csv.ts';
import { formatPagesCsv } from './pages-csv.ts';
import { getSitemapExportNotes, getSitemapUnavailableReason, renderSitemapXml } from './sitemap-xml.ts';
import { maskTokens } from './token-mask.ts';

/** An export format. The extension and the CLI produce byte-identical files for it. */
export interface ExportFormat {
  id: 'html' | 'csv' | 'links' | 'json' | 'markdown' | 'sitemap';
  mediaType: string;
  /**
   * Returns the reason that `audit` cannot be exported in this format, or null. `write` is called only if the result is
   * null.
   */
  getUnavailableReason?: (audit: Audit) => string | null;
  /** Returns notes on omissions that the file format cannot express. */
  getNotes?: (audit: Audit) => string[];
  /** Returns the content of the file, or a generator of its chunks. */
  write: (
    audit: Audit,
    findings: Finding[],
    mutes: AppliedMute[],
  ) => string | Promise<string> | Generator<string, void>;
}

const addTokenMasking =
  (writeExport: (...inputs: Parameters<ExportFormat['write']>) => string | Promise<string>): ExportFormat['write'] =>
  async (audit, findings, mutes) =>
    maskTokens(audit, await writeExport(audit, findings, mutes));

export const EXPORT_FORMATS: readonly ExportFormat[] = [
  { id: 'html', mediaType: 'text/html', write: addTokenMasking(renderHtmlReport) },
  { id: 'csv', mediaType: 'text/csv', write: addTokenMasking(formatPagesCsv) },
  { id: 'links', mediaType: 'text/csv', getNotes: getMissingAnchorNotes, write: generateLinksCsv },
  {
    id: 'json',
    mediaType: 'application/json',
    write: addTokenMasking(
      (audit, findings, mutes) =>
        `${escapeControlCharacters(JSON.stringify(toReport(audit, findings, mutes), null, 2))}\n`,
    ),
  },
  { id: 'markdown', mediaType: 'text/markdown', write: addTokenMasking(formatFindingsMarkdown) },
  {
    id: 'sitemap',
    mediaType: 'application/xml',
    getUnavailableReason: getSitemapUnavailableReason,
    getNotes: getSitemapExportNotes,
    write: renderSitemapXml,
  },
];
