import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { describeSitemapError } from '../../../../core/findings/sitemap-messages.ts';
import { getSitemapAvailability } from '../../../../core/model/sitemap-availability.ts';
import { getSitemapNodes, getSitemapUrls, type SitemapNode } from '../../../../core/model/sitemap-membership.ts';
import { describeSitemapState } from '../../../../core/presentation/page-text.ts';
import { getSitemapState } from '../../../../core/presentation/sitemap-state.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { UrlLink } from '../../components/url-link.tsx';

interface Props {
  audit: Audit;
  isBusy: boolean;
  onLoadMore: () => void;
}

function describeSitemapNode(node: SitemapNode): string {
  const { record } = node;
  if (!record) return 'Not read yet';
  if (!record.contents?.format) {
    const { summary } = getSitemapState(node, '');
    return record.error && getSitemapAvailability(node) !== 'absent'
      ? `${summary}: ${describeSitemapError(record)}`
      : summary;
  }
  const { childSitemapUrls } = record.contents;
  return childSitemapUrls.length > 0
    ? `Index of ${formatCount(childSitemapUrls.length, 'file')}`
    : formatCount(record.urlCount, 'URL');
}

function summarizeSitemaps({ start }: Audit, nodes: SitemapNode[], isBusy: boolean): string {
  if (start.inSitemap !== null) return start.inSitemap ? 'Lists this page' : 'Does not list this page';
  if (isBusy) return 'Reading…';
  const areAllAbsent = nodes.every((node) => getSitemapAvailability(node) === 'absent');
  return areAllAbsent ? 'None found' : 'Unknown';
}

export function SitemapsSection({ audit, isBusy, onLoadMore }: Props): JSX.Element | null {
  const { site, start } = audit;
  const nodes = getSitemapNodes(site, getOrigin(start.url));
  if (nodes.length === 0 || start.policy.state === 'no-response') return null;
  const unreadCount = nodes.filter(({ record }) => !record).length;
  const containingSitemapUrl = getSitemapUrls(site).get(start.url);
  return (
    <Disclosure title="Sitemap" summary={summarizeSitemaps(audit, nodes, isBusy)}>
      {(!isBusy || start.inSitemap) && <p>{describeSitemapState(audit, start)}</p>}
      {unreadCount > 0 && (
        <button aria-disabled={isBusy} onClick={() => isBusy || onLoadMore()}>
          {isBusy ? 'Reading…' : `Read more (${formatCount(unreadCount, 'file')} left)`}
        </button>
      )}
      <PaginatedList items={nodes}>
        {(node) => (
          <li key={node.url}>
            <UrlLink url={node.url} baseUrl={start.url} />
            <span class="muted">
              {describeSitemapNode(node)}
              {node.url === containingSitemapUrl && ', with this page'}
            </span>
          </li>
        )}
      </PaginatedList>
    </Disclosure>
  );
}
