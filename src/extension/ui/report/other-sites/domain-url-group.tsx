import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getQueueStatus, getUrlReferrers, type UrlReferrer } from '../../../../core/audit/url-referrers.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { formatDomain } from '../../../../core/url/domain-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { useRetainedState } from '../../components/use-retained-state.tsx';
import { useStableOrder } from '../../components/use-stable-order.ts';
import { formatPageDetailHash } from '../pages/page-hash.ts';

const SOURCE_KIND_LABELS: Record<UrlReferrer['kind'], string> = {
  link: 'Linked from',
  redirect: 'Redirect from',
  refresh: 'Delayed refresh from',
  canonical: 'Canonical of',
};

function SourceLine({
  source: { sourcePage, kind, isFollowed },
  baseUrl,
}: {
  source: UrlReferrer;
  baseUrl: string;
}): JSX.Element {
  return (
    <span class="muted">
      {SOURCE_KIND_LABELS[kind]}{' '}
      <a href={formatPageDetailHash(sourcePage.url)}>{formatDisplayUrl(sourcePage.url, baseUrl)}</a>
      {!isFollowed && ' (not followed)'}
    </span>
  );
}

/**
 * Renders `url` as plain text instead of a link, because a browser may resolve or preconnect to a link's host before
 * any click.
 */
function ExternalUrlRow({ audit, url }: { audit: Audit; url: string }): JSX.Element {
  const [isExpanded, setIsExpanded] = useRetainedState('sources', false);
  const [firstSource, ...otherSources] = getUrlReferrers(audit, url);
  const queueStatus = getQueueStatus(audit, url);
  const baseUrl = audit.view.resolvedStartUrl;
  return (
    <li>
      <code title={url}>{formatDisplayUrl(url)}</code>
      {queueStatus !== 'queued' && (
        <StatusLabel statusLevel="skipped">
          {queueStatus === 'nofollow' ? 'Only nofollow links' : 'The bot does not get here'}
        </StatusLabel>
      )}
      {firstSource && <SourceLine source={firstSource} baseUrl={baseUrl} />}
      {otherSources.length > 0 && (
        <button aria-expanded={isExpanded} onClick={() => setIsExpanded(!isExpanded)}>
          and {otherSources.length.toLocaleString('en')} more
        </button>
      )}
      {isExpanded && (
        <PaginatedList items={otherSources}>
          {(source) => (
            <li key={`${source.kind} ${source.sourcePage.id}`}>
              <SourceLine source={source} baseUrl={baseUrl} />
            </li>
          )}
        </PaginatedList>
      )}
    </li>
  );
}

export function DomainUrlGroup({ audit, domain, urls }: { audit: Audit; domain: string; urls: string[] }): JSX.Element {
  const { nofollow: nofollowUrls, unreached: unreachedUrls } = Object.groupBy(urls, (url) =>
    getQueueStatus(audit, url),
  );
  const orderedUrls = useStableOrder(urls, (url) => url);
  const summary = (
    <>
      <span>{formatCount(urls.length, 'URL')}</span>
      {nofollowUrls && (
        <StatusLabel statusLevel="skipped">
          {nofollowUrls.length.toLocaleString('en')} by nofollow links only
        </StatusLabel>
      )}
      {unreachedUrls && (
        <StatusLabel statusLevel="skipped">{unreachedUrls.length.toLocaleString('en')} not reached</StatusLabel>
      )}
    </>
  );
  return (
    <Disclosure title={formatDomain(domain)} summary={summary}>
      <PaginatedList items={orderedUrls}>{(url) => <ExternalUrlRow key={url} audit={audit} url={url} />}</PaginatedList>
    </Disclosure>
  );
}
