import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { formatDisplayUrl, UrlLink } from '../../components/url-link.tsx';
import { formatUpdatedPagesHash } from './query-state.ts';

/**
 * Renders a link to the detail panel for `url`, preserving the table filters. Links directly to `url` if it is not in
 * the audit.
 */
export function PageLink({ audit, url }: { audit: Audit; url: string }): JSX.Element {
  const baseUrl = audit.view.resolvedStartUrl;
  if (!audit.findPageByUrl(url)) return <UrlLink url={url} baseUrl={baseUrl} />;
  return (
    <a class="url" href={formatUpdatedPagesHash({ url })}>
      {formatDisplayUrl(url, baseUrl)}
    </a>
  );
}
