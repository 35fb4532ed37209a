import type { JSX } from 'preact';
import { getLinkGraph } from '../../../../../core/audit/link-graph.ts';
import { getLinkValueLookup } from '../../../../../core/audit/link-value.ts';
import { describeLink } from '../../../../../core/presentation/script-dependence-messages.ts';
import { formatCount } from '../../../../../core/text/text-format.ts';
import { isSameUrl } from '../../../../../core/url/url-identity.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { PaginatedList } from '../../../components/paginated-list.tsx';
import { AnchorText } from '../anchor-text.tsx';
import { useDeferredAudit } from '../use-deferred-audit.ts';
import { LinkedPageRow } from './linked-page-row.tsx';
import type { PageSectionProps } from './section-props.ts';

export function InlinksSection({ audit: latestAudit, page }: PageSectionProps): JSX.Element {
  const deferredAudit = useDeferredAudit(latestAudit);
  const audit = deferredAudit.findPageById(page.id) ? deferredAudit : latestAudit;
  const inlinks = getLinkGraph(audit).getInlinks(page.id);
  const redirectAndCanonicalSources = audit.pages.flatMap(({ url, evidence: { redirect, canonical } }) => {
    if (url === page.url || !isSameUrl(redirect ? redirect.targetUrl : canonical?.url, page.url)) return [];
    return { url, sourcePage: null, note: redirect ? 'Redirects here' : 'Names this as its canonical' };
  });
  const sources = [
    ...redirectAndCanonicalSources,
    ...inlinks.map(({ sourcePage, isFollowed }) => ({
      url: sourcePage.url,
      sourcePage,
      note: isFollowed ? null : 'Not followed',
    })),
  ];
  const summaryParts = [
    `From ${formatCount(inlinks.length, 'page')}`,
    ...(redirectAndCanonicalSources.length > 0
      ? [`${redirectAndCanonicalSources.length.toLocaleString('en')} by redirect or canonical`]
      : []),
    `link value ${getLinkValueLookup(audit)(page.id)} of 100`,
  ];
  return (
    <Disclosure title="Inlinks" summary={summaryParts.join(', ')}>
      <p class="muted">
        Link value is PageRank among the fetched pages, on a logarithmic scale that gives the best page 100.
      </p>
      {sources.length === 0 && <p>No fetched page links here.</p>}
      <PaginatedList items={sources}>
        {({ url, sourcePage, note }) => (
          <LinkedPageRow
            key={`${url} ${note}`}
            audit={audit}
            url={url}
            note={sourcePage ? describeLink(audit, sourcePage, page.url, note) : note}
          >
            {sourcePage && <AnchorText audit={audit} sourcePage={sourcePage} targetUrl={page.url} />}
          </LinkedPageRow>
        )}
      </PaginatedList>
    </Disclosure>
  );
}
