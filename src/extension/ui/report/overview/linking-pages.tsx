import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getLinkGraph } from '../../../../core/audit/link-graph.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { AnchorText } from '../pages/anchor-text.tsx';
import { PageLink } from '../pages/page-link.tsx';

/** A longer list is initially collapsed, so that a site-wide link does not displace the finding's other URLs. */
const MAX_EXPANDED_PAGE_COUNT = 5;

function LinkingPageRows({ audit, url, id }: { audit: Audit; url: string; id: number }): JSX.Element {
  return (
    <PaginatedList items={getLinkGraph(audit).getInlinks(id)}>
      {({ sourcePage }) => (
        <li key={sourcePage.url}>
          <PageLink audit={audit} url={sourcePage.url} />
          <AnchorText audit={audit} sourcePage={sourcePage} targetUrl={url} />
        </li>
      )}
    </PaginatedList>
  );
}

/** Renders every page that links to `url`, with its anchor text. */
export function LinkingPages({ audit, url }: { audit: Audit; url: string }): JSX.Element | null {
  const id = audit.site.getUrlId(url);
  const pageCount = id === undefined ? 0 : getLinkGraph(audit).countInlinks(id);
  if (id === undefined || pageCount === 0) return null;
  return (
    <div class="linking-pages">
      <Disclosure
        title={`Linked from ${formatCount(pageCount, 'page')}`}
        stateKey={`linked-from ${url}`}
        summary={null}
        isInitiallyOpen={pageCount <= MAX_EXPANDED_PAGE_COUNT}
      >
        <LinkingPageRows audit={audit} url={url} id={id} />
      </Disclosure>
    </div>
  );
}
