import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { describeTabOnlyLink } from '../../../../core/audit/page-annotations.ts';
import { evaluatePageLinks, formatLinkCounts, groupLinks } from '../../../../core/audit/page-links.ts';
import { UrlSet } from '../../../../core/url/url-identity.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { UrlLink } from '../../components/url-link.tsx';

interface LinkGroupProps {
  title: string;
  links: { url: string; note?: string | null }[];
  baseUrl: string;
}

function LinkGroup({ title, links, baseUrl }: LinkGroupProps): JSX.Element | null {
  if (links.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <PaginatedList items={links}>
        {({ url, note }) => (
          <li key={url}>
            <UrlLink url={url} baseUrl={baseUrl} />
            {note && <span class="muted">{note}</span>}
          </li>
        )}
      </PaginatedList>
    </>
  );
}

export function LinksSection({ audit }: { audit: Audit }): JSX.Element | null {
  const { start, site } = audit;
  if (!start.record?.html || start.evidence.challenge) return null;
  const links = evaluatePageLinks(audit, start);
  const groups = groupLinks(links);
  const fetchedLinkUrls = new UrlSet([start.url, ...links.map(({ url }) => url)]);
  const tabOnlyUrls = [...new UrlSet(site.tabSnapshot?.renderedDom.links.map(({ url }) => url))].filter(
    (url) => !fetchedLinkUrls.has(url),
  );
  const sourceName = start.renderState === 'rendered' ? 'rendered page' : 'HTML';
  const summaryParts = [
    links.length > 0 ? formatLinkCounts(groups) : `None in the ${sourceName}`,
    ...(tabOnlyUrls.length > 0 ? [`${tabOnlyUrls.length} only in your tab`] : []),
  ];
  return (
    <Disclosure title="Links" summary={summaryParts.join(', ')}>
      {links.length === 0 && <p class="muted">The {sourceName} that a crawler gets links to no other page.</p>}
      <LinkGroup title="Not followed" links={groups.notFollowed} baseUrl={start.url} />
      <LinkGroup title="Followed" links={groups.followed} baseUrl={start.url} />
      <LinkGroup title="Unknown" links={groups.unknown} baseUrl={start.url} />
      <LinkGroup title={describeTabOnlyLink(start)} links={tabOnlyUrls.map((url) => ({ url }))} baseUrl={start.url} />
    </Disclosure>
  );
}
