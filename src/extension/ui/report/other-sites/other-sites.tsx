import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { groupExternalUrlsByDomain, parseHostSuffixes } from '../../../../core/audit/external-domains.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { useStableOrder } from '../../components/use-stable-order.ts';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import type { ViewProps } from '../view.ts';
import { DomainUrlGroup } from './domain-url-group.tsx';
import './other-sites.css';

function NoDomainsState({ audit }: { audit: Audit }): JSX.Element {
  if (parseHostSuffixes(getViewParameter('suffix')) === null) {
    return (
      <EmptyState icon="warning" title="That is not a domain suffix">
        <p>Type suffixes such as .br or .com.br, with commas between them.</p>
      </EmptyState>
    );
  }
  return audit.externalUrls.length > 0 ? (
    <EmptyState icon="info" title="No domain has that suffix">
      <p>Clear the filter to see all {formatCount(audit.externalUrls.length, 'URL')}.</p>
    </EmptyState>
  ) : (
    <EmptyState icon="info" title="No external links">
      <p>No page that was fetched points outside the crawl’s scope.</p>
    </EmptyState>
  );
}

function DomainList({ report, audit }: ViewProps & { audit: Audit }): JSX.Element {
  const suffixFilter = getViewParameter('suffix');
  const groupsBySize = useMemo(() => groupExternalUrlsByDomain(audit, suffixFilter), [audit, suffixFilter]);
  const domainGroups = useStableOrder(groupsBySize, ({ domain }) => domain, suffixFilter);
  const totalUrlCount = domainGroups.reduce((sum, { urls }) => sum + urls.length, 0);
  return (
    <div class="other-sites">
      <div class="bar">
        <h2>External links</h2>
        <span class="muted">
          {formatCount(totalUrlCount, 'URL')} on {formatCount(domainGroups.length, 'domain')}. Crawlsight does not
          request them.
        </span>
        <label>
          Domains ending in{' '}
          <input
            type="search"
            placeholder=".br, .ru"
            spellcheck={false}
            value={suffixFilter}
            onInput={({ currentTarget }) => updateViewParameters({ suffix: currentTarget.value })}
          />
        </label>
      </div>
      {domainGroups.length === 0 && <NoDomainsState audit={audit} />}
      <PaginatedList items={domainGroups}>
        {({ domain, urls }) => (
          <li key={domain}>
            <DomainUrlGroup audit={audit} domain={domain} urls={urls} />
          </li>
        )}
      </PaginatedList>
      <PartialCrawlNote report={report}>Pages that were not fetched may link to more.</PartialCrawlNote>
    </div>
  );
}

export function ExternalLinksView({ report }: ViewProps): JSX.Element {
  const audit = report.audit.value;
  return audit ? <DomainList report={report} audit={audit} /> : <NoCrawlState report={report} />;
}
