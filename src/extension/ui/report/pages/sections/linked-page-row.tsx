import type { ComponentChildren, JSX } from 'preact';
import type { Audit } from '../../../../../core/audit/audit.ts';
import { getPageLabel, getStatusLevel } from '../../../../../core/presentation/labels.ts';
import { StatusLabel } from '../../../components/status-label.tsx';
import { PageLink } from '../page-link.tsx';

interface Props {
  audit: Audit;
  url: string;
  note?: string | null;
  /** Content below the row. */
  children?: ComponentChildren;
}

/** Renders a list item for `url`, with its outcome if the audit contains that page. */
export function LinkedPageRow({ audit, url, note, children }: Props): JSX.Element {
  const page = audit.findPageByUrl(url);
  return (
    <li>
      <PageLink audit={audit} url={url} />
      {note && <span class="muted">{note}</span>}
      {page && <StatusLabel statusLevel={getStatusLevel(page)}>{getPageLabel(page)}</StatusLabel>}
      {children}
    </li>
  );
}
