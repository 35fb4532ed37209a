import type { JSX } from 'preact';
import type { AuditedPage } from '../../../core/audit/audit.ts';
import { getPageLabel, getStatusLevel } from '../../../core/presentation/labels.ts';
import { StatusLabel } from './status-label.tsx';
import { UrlLink } from './url-link.tsx';

interface Props {
  page: AuditedPage;
  baseUrl: string;
  /** Set to false in a list whose heading already states the status. */
  hasStatusLabel?: boolean;
  /** True while the request for the page is in flight. */
  isLoading?: boolean;
}

export function PageRow({ page, baseUrl, hasStatusLabel = true, isLoading = false }: Props): JSX.Element {
  const statusLabel = isLoading ? (
    <span class="muted">Reading…</span>
  ) : (
    <StatusLabel statusLevel={getStatusLevel(page)}>{getPageLabel(page)}</StatusLabel>
  );
  return (
    <li>
      <UrlLink url={page.url} baseUrl={baseUrl} />
      {hasStatusLabel && statusLabel}
      {page.record?.status && <span class="chip">{page.record.status}</span>}
    </li>
  );
}
