import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getSitemapUrls } from '../../../../core/model/sitemap-membership.ts';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';
import { compareSitemaps, type UrlsByState } from '../../../../core/presentation/sitemap-comparison.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { formatPageDetailHash } from '../pages/page-hash.ts';

function SitemapUrlList({ audit, urls }: { audit: Audit; urls: string[] }): JSX.Element {
  const baseUrl = audit.view.resolvedStartUrl;
  const sitemapByUrl = getSitemapUrls(audit.site);
  return (
    <PaginatedList items={urls}>
      {(url) => (
        <li key={url}>
          {audit.findPageByUrl(url) ? (
            <a class="url" href={formatPageDetailHash(url)}>
              {formatDisplayUrl(url, baseUrl)}
            </a>
          ) : (
            <span class="url">{formatDisplayUrl(url, baseUrl)}</span>
          )}
          {sitemapByUrl.has(url) && <span class="muted">in {formatDisplayUrl(sitemapByUrl.get(url)!, baseUrl)}</span>}
        </li>
      )}
    </PaginatedList>
  );
}

export function SitemapComparisonPanel({ audit }: { audit: Audit }): JSX.Element {
  const comparison = useMemo(() => compareSitemaps(audit), [audit]);
  const filterInput = getViewParameter('search');
  const filterText = filterInput.trim();
  // Stored URLs are percent-encoded, but the filter may be entered in encoded or decoded form.
  const encodedFilter = filterText.toWellFormed().replace(/[^!-~]+/g, encodeURI);
  const filterUrls = (urls: string[]): string[] =>
    filterText ? urls.filter((url) => url.includes(encodedFilter)) : urls;

  function renderGroup(
    title: string,
    statusLevel: StatusLevel,
    urlCount: number,
    description: string,
    content: ComponentChildren,
    emptyLabel = audit.isCrawlComplete ? 'None' : 'None seen',
  ): JSX.Element {
    const summary =
      urlCount > 0 ? <StatusLabel statusLevel={statusLevel}>{formatCount(urlCount, 'URL')}</StatusLabel> : emptyLabel;
    return (
      <Disclosure key={title} title={title} summary={summary}>
        <p class="muted">{description}</p>
        {content}
      </Disclosure>
    );
  }
  function renderUrlGroup(
    title: string,
    statusLevel: StatusLevel,
    allUrls: string[],
    description: string,
    emptyLabel?: string,
  ): JSX.Element {
    const urls = filterUrls(allUrls);
    return renderGroup(
      title,
      statusLevel,
      urls.length,
      description,
      <SitemapUrlList audit={audit} urls={urls} />,
      emptyLabel,
    );
  }
  function renderGroupByState(
    title: string,
    statusLevel: StatusLevel,
    urlsByState: UrlsByState,
    description: string,
  ): JSX.Element {
    const states = [...urlsByState.keys()]
      .sort()
      .map((label) => ({ label, urls: filterUrls(urlsByState.get(label)!) }));
    const urlCount = states.reduce((sum, { urls }) => sum + urls.length, 0);
    const disclosures = states
      .filter(({ urls }) => urls.length > 0)
      .map(({ label, urls }) => (
        <Disclosure
          key={label}
          title={label}
          summary={formatCount(urls.length, 'URL')}
          isInitiallyOpen={states.length === 1}
        >
          <SitemapUrlList audit={audit} urls={urls} />
        </Disclosure>
      ));
    return renderGroup(title, statusLevel, urlCount, description, <div>{disclosures}</div>);
  }

  const { indexable, nonIndexable, orphanUrls, missingUrls, possiblyMissingUrls, notFetched, unknown, outOfScope } =
    comparison;
  return (
    <section class="comparison">
      <div class="bar">
        <h2>Sitemap against crawl</h2>
        <span class="muted">{formatCount(getSitemapUrls(audit.site).size, 'URL')} listed</span>
        <input
          type="search"
          aria-label="Only URLs that contain"
          placeholder="Only URLs that contain…"
          value={filterInput}
          onInput={({ currentTarget }) => updateViewParameters({ search: currentTarget.value })}
        />
      </div>
      {renderUrlGroup('Indexable URLs in sitemap', 'good', indexable, 'The sitemap and the page agree.')}
      {renderGroupByState(
        'Non-indexable URLs in sitemap',
        'warning',
        nonIndexable,
        'Take these out, or make them indexable.',
      )}
      {comparison.duplicates.length > 0 &&
        renderUrlGroup(
          'Duplicate URLs in sitemap',
          'warning',
          comparison.duplicates,
          'Each has the same text as another listed URL. List only one.',
        )}
      {orphanUrls
        ? renderUrlGroup(
            'Orphan URLs',
            'warning',
            orphanUrls,
            'These are indexable, but no chain of links leads to them.',
          )
        : renderUrlGroup(
            'Possible orphan URLs',
            'unknown',
            comparison.possibleOrphanUrls,
            'This crawl did not see every link of the site, so one may still lead to them.',
            'None seen',
          )}
      {(missingUrls.length > 0 || possiblyMissingUrls.length === 0) &&
        renderUrlGroup(
          'Indexable URLs not in sitemap',
          'warning',
          missingUrls,
          'These belong in a sitemap, and none lists them. Duplicates and crawl traps are not counted.',
        )}
      {possiblyMissingUrls.length > 0 &&
        renderUrlGroup(
          'Indexable, sitemap not fully read',
          'unknown',
          possiblyMissingUrls,
          'A sitemap that was not read in full may list these.',
        )}
      {renderGroupByState('In sitemap, not crawled', 'unknown', notFetched, 'Whether these can be indexed is unknown.')}
      {renderGroupByState(
        'In sitemap, indexability unknown',
        'unknown',
        unknown,
        'Their responses do not say whether they can be indexed.',
      )}
      {renderUrlGroup(
        'In sitemap, out of scope',
        'unknown',
        outOfScope,
        'These lie outside the crawl’s host or directory, and were not requested.',
      )}
    </section>
  );
}
