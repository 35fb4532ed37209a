import type { ComponentChildren, JSX } from 'preact';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { getRenderCoverage } from '../../../../core/audit/render-coverage.ts';
import { findUnloadedResources } from '../../../../core/audit/unloaded-resources.ts';
import { getScriptDependence } from '../../../../core/compare/rendering/script-dependence.ts';
import { describeMissingRender, listChangedSignals } from '../../../../core/presentation/script-dependence-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { SourceQuotes } from '../../components/source-quotes.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { LinkedPageRow } from '../pages/sections/linked-page-row.tsx';
import { ResourceRow } from './resource-row.tsx';

/** One list of the JavaScript view. */
export interface ListSection {
  id: string;
  title: string;
  description: string;
  /** `renderRow` returns one `<li>` element. It is called only for the visible rows. */
  rows: { url: string; renderRow: () => JSX.Element }[];
}

const MAX_LISTED_HASH_ROUTES = 20;

/** Returns the lists of the JavaScript view, in display order. */
export function createSections(audit: Audit): ListSection[] {
  const { changedPages, renderedLinkTargets, areRawLinksKnown } = getScriptDependence(audit);
  const { failedPages, unrenderedPages } = getRenderCoverage(audit);
  const baseUrl = audit.view.resolvedStartUrl;
  const createPageRow = (
    { url }: AuditedPage,
    getNote: () => string,
    getDetail?: () => ComponentChildren,
  ): ListSection['rows'][0] => ({
    url,
    renderRow: () => (
      <LinkedPageRow key={url} audit={audit} url={url} note={getNote()}>
        {getDetail?.()}
      </LinkedPageRow>
    ),
  });
  return [
    {
      id: 'changed',
      title: 'Changed by JavaScript',
      description: 'Signals, links or text differ between the raw HTML and the rendered page. Open a page to compare.',
      rows: changedPages.map(({ page, changes, isUnreadable }) =>
        createPageRow(page, () =>
          [changes && listChangedSignals(changes, page.url), isUnreadable && 'Content needs JavaScript']
            .filter(Boolean)
            .join(' · '),
        ),
      ),
    },
    {
      id: 'links',
      title: 'Rendered links only',
      description: `Every link path from the start page to these URLs needs a link or redirect that a script adds.${
        areRawLinksKnown ? '' : ' A page that this crawl did not read may still link to them in its raw HTML.'
      }`,
      rows: renderedLinkTargets.map(({ page, parentPage, isDiscoveredWithoutScripts }) =>
        createPageRow(page, () => {
          const otherSource = page.inSitemap ? 'In a sitemap' : 'Found through a sitemap page, canonical or hreflang';
          return `From ${formatDisplayUrl(parentPage.url, baseUrl)}${isDiscoveredWithoutScripts ? ` · ${otherSource}` : ''}`;
        }),
      ),
    },
    {
      id: 'resources',
      title: 'Resources not loaded',
      description: `Scripts, stylesheets and data that pages requested and did not get. Advertising and analytics are skipped on purpose.`,
      rows: findUnloadedResources(audit).map((resource) => ({
        url: resource.url,
        renderRow: () => (
          <ResourceRow
            key={`${resource.outcome} ${resource.status} ${resource.url}`}
            resource={resource}
            baseUrl={baseUrl}
          >
            <Disclosure title="Used by" stateKey={resource.url} summary={formatCount(resource.pages.length, 'page')}>
              <PaginatedList items={resource.pages}>
                {({ url }) => <LinkedPageRow key={url} audit={audit} url={url} />}
              </PaginatedList>
            </Disclosure>
          </ResourceRow>
        ),
      })),
    },
    {
      id: 'hash-routes',
      title: 'Hash routes',
      description: 'Crawlers drop the fragment, so the views behind these links are not indexed. Give each a path.',
      rows: audit.pages.flatMap((page) => {
        const hashRoutes = page.record?.html?.hashRoutes;
        if (!hashRoutes) return [];
        return createPageRow(
          page,
          () => formatCount(hashRoutes.length, 'hash route'),
          () => (
            <p class="hash-routes">
              <SourceQuotes quotes={hashRoutes.slice(0, MAX_LISTED_HASH_ROUTES)} />
              {hashRoutes.length > MAX_LISTED_HASH_ROUTES && '…'}
            </p>
          ),
        );
      }),
    },
    {
      id: 'failed',
      title: 'Failed renders',
      description: `These pages gave Crawlsight no DOM, so what ${audit.bot.name} gets after rendering is unknown.`,
      rows: failedPages.map((page) => createPageRow(page, () => describeMissingRender(page))),
    },
    {
      id: 'unrendered',
      title: 'Not rendered',
      description: 'These pages have scripts, and their verdicts rest on the raw HTML.',
      rows: unrenderedPages.map((page) => createPageRow(page, () => describeMissingRender(page))),
    },
  ];
}
