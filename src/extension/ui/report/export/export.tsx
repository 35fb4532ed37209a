import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getExportWarnings, isUsingRobotsDraft } from '../../../../core/formats/exports/caveats.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../../core/formats/exports/export-formats.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { getHost } from '../../../../core/url/http-url.ts';
import { Note } from '../../components/note.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { downloadFile } from '../download.ts';
import { getCachedMuteResult } from '../pages/findings-cache.ts';
import type { ViewProps } from '../view.ts';
import './export.css';

/**
 * Display details by format ID. A format without `extension` uses `typeLabel` as its file name, which is the name that
 * crawlers expect.
 */
const FORMAT_DETAILS: Record<
  ExportFormat['id'],
  { title: string; typeLabel: string; extension?: string; description: string }
> = {
  html: {
    title: 'Report',
    typeLabel: 'HTML',
    extension: 'html',
    description: 'The overview, findings and pages in one file, to send or print. It needs no script or network.',
  },
  csv: {
    title: 'Pages',
    typeLabel: 'CSV',
    extension: 'csv',
    description: 'One row for each URL, with Screaming Frog’s columns, for a spreadsheet or an importer.',
  },
  links: {
    title: 'Links',
    typeLabel: 'links CSV',
    extension: 'links.csv',
    description: 'One row for each link, with its source, destination, anchor text, rel and status.',
  },
  json: {
    title: 'Data',
    typeLabel: 'JSON',
    extension: 'json',
    description: 'Pages, forms and findings, as the command line prints them with --json.',
  },
  markdown: {
    title: 'Tickets',
    typeLabel: 'Markdown',
    extension: 'md',
    description: 'Each finding with its cause, fix and URLs, to paste into an issue tracker.',
  },
  sitemap: {
    title: 'Sitemap',
    typeLabel: 'sitemap.xml',
    description: 'The indexable pages, with a lastmod only where the site gives a plausible date.',
  },
};

function getExportFileName(audit: Audit, { id }: ExportFormat): string {
  const { typeLabel, extension } = FORMAT_DETAILS[id];
  const baseName = `${getHost(audit.start.url)}-${audit.bot.id}${isUsingRobotsDraft(audit) ? '-draft' : ''}`;
  return extension ? `${baseName.replace(/[^\w.-]+/g, '-')}.${extension}` : typeLabel;
}

function FormatRow({ audit, format, onSave }: { audit: Audit; format: ExportFormat; onSave: () => void }): JSX.Element {
  const { title, typeLabel, description } = FORMAT_DETAILS[format.id];
  const refusalMessage = format.getUnavailableReason?.(audit) ?? null;
  const notes = refusalMessage ? [refusalMessage] : (format.getNotes?.(audit) ?? []);
  return (
    <li>
      <h3>{title}</h3>
      <div id={`about-${format.id}`}>
        <p class="muted">{description}</p>
        {notes.map((note) => (
          <Note key={note} icon={refusalMessage ? 'lock' : 'info'}>
            {note}
          </Note>
        ))}
      </div>
      <button
        aria-disabled={refusalMessage !== null}
        aria-describedby={`about-${format.id}`}
        onClick={refusalMessage ? undefined : onSave}
      >
        Download {typeLabel}
      </button>
    </li>
  );
}

export function ExportView({ report }: ViewProps): JSX.Element {
  const statusMessage = useSignal('');
  const audit = report.audit.value;
  if (!audit) return <NoCrawlState report={report} />;

  async function saveExport(displayedAudit: Audit, format: ExportFormat): Promise<void> {
    const fileName = getExportFileName(displayedAudit, format);
    const { findings, mutes } = getCachedMuteResult(displayedAudit);
    downloadFile(fileName, await format.write(displayedAudit, findings, mutes), format.mediaType);
    statusMessage.value = `${fileName} was handed to the browser’s downloads.`;
  }

  return (
    <section class="export">
      <h2>
        {formatCount(audit.pages.length, 'URL')}, by {audit.bot.name}’s rules
      </h2>
      {report.storedRun.value?.run.stopReason === null && (
        <Note>The crawl is running. A file holds what has been fetched so far.</Note>
      )}
      {getExportWarnings(audit).map((caveat) => (
        <Note key={caveat} icon="warning">
          {caveat}
        </Note>
      ))}
      <ul>
        {EXPORT_FORMATS.map((format) => (
          <FormatRow
            key={format.id}
            audit={audit}
            format={format}
            onSave={() => saveExport(audit, format).catch(report.reportError)}
          />
        ))}
      </ul>
      <p class="muted" role="status">
        {statusMessage}
      </p>
    </section>
  );
}
