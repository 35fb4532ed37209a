import type { JSX } from 'preact';
import type { Site } from '../../../../core/model/site.ts';
import type { SitemapNode } from '../../../../core/model/sitemap-membership.ts';
import { getSitemapState } from '../../../../core/presentation/sitemap-state.ts';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { useStableOrder } from '../../components/use-stable-order.ts';

interface Props {
  site: Site;
  /** All sitemap files, grouped by the URL of the sitemap index that lists them. */
  nodesByParent: ReadonlyMap<string | null, SitemapNode[]>;
  parentUrl: string | null;
  /** The explanation displayed for files that were not requested. */
  unreadReason: string;
}

export function SitemapFileTree(props: Props): JSX.Element | null {
  const { site, nodesByParent, parentUrl, unreadReason } = props;
  const nodes = nodesByParent.get(parentUrl) ?? [];
  const states = nodes.map((node) => ({ node, ...getSitemapState(node, unreadReason) }));
  // Sort files with warnings first, so that pagination does not hide them in a large sitemap index.
  states.sort((a, b) => Number(b.statusLevel === 'warning') - Number(a.statusLevel === 'warning'));
  const files = useStableOrder(states, ({ node }) => node.url);
  if (files.length === 0) return null;
  return (
    <PaginatedList items={files}>
      {({ node: { url, record }, statusLevel, summary, messages }) => (
        <li key={url}>
          <UrlLink url={url} baseUrl={site.settings.startUrl} />
          <StatusLabel statusLevel={statusLevel}>{summary}</StatusLabel>
          {record?.status && <span class="chip">{record.status}</span>}
          {messages.map((remark) => (
            <p key={remark} class="muted">
              {remark}
            </p>
          ))}
          <SitemapFileTree {...props} parentUrl={url} />
        </li>
      )}
    </PaginatedList>
  );
}
