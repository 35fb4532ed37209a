import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { normalizeUrl } from '../../../../core/url/http-url.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { DISCOVERY_SOURCE_LABELS, getSitemapFacetKey, SITEMAP_FACET_LABELS } from './facets.ts';
import { ClickPathSection } from './sections/click-path.tsx';
import { EvidenceSection } from './sections/evidence.tsx';
import { FetchAnywaySection } from './sections/fetch-anyway.tsx';
import { FindingsSection } from './sections/findings.tsx';
import { InlinksSection } from './sections/inlinks.tsx';
import { OutlinksSection } from './sections/outlinks.tsx';
import { RenderingSection } from './sections/rendering.tsx';
import { ResponseSection } from './sections/response.tsx';
import { SearchConsoleSection } from './sections/search-console.tsx';
import type { PageSectionProps } from './sections/section-props.ts';
import { StoredCopySection } from './sections/stored-copy.tsx';
import { TargetSection } from './sections/target.tsx';

/** The sections in display order. A disclosure retains its expanded state when another page is selected. */
const SECTIONS: readonly ((props: PageSectionProps) => JSX.Element | null)[] = [
  EvidenceSection,
  SearchConsoleSection,
  FetchAnywaySection,
  FindingsSection,
  TargetSection,
  ClickPathSection,
  InlinksSection,
  OutlinksSection,
  RenderingSection,
  StoredCopySection,
  ResponseSection,
];

interface Props {
  audit: Audit;
  runId: string;
  url: string;
  onClose: () => void;
}

export function PageDetail({ audit, runId, url, onClose }: Props): JSX.Element {
  const panelRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    panelRef.current!.scrollTop = 0;
    // Leave the focus in the table during keyboard navigation, unless the table is hidden in a narrow window.
    const table = document.activeElement?.closest('.page-table');
    if (!table?.checkVisibility()) panelRef.current!.focus();
  }, [url]);

  const normalizedUrl = normalizeUrl(url);
  const page = normalizedUrl === null ? undefined : audit.findPageByUrl(normalizedUrl);
  const title = page?.record?.html?.title;
  return (
    <section ref={panelRef} class="page-detail" aria-label="Page detail" tabIndex={0}>
      <header>
        <div>
          <h2>{page ? <UrlLink url={page.url} /> : url}</h2>
          {title && <p dir="auto">{title}</p>}
          {page && (
            <p class="muted small">
              Found by: {DISCOVERY_SOURCE_LABELS[page.via]} · Sitemap: {SITEMAP_FACET_LABELS[getSitemapFacetKey(page)]}
            </p>
          )}
        </div>
        <button onClick={onClose}>Close</button>
      </header>
      {page ? (
        SECTIONS.map((Section, index) => <Section key={index} audit={audit} page={page} runId={runId} />)
      ) : (
        <EmptyState icon="unknown" title="This URL is not in the report">
          <p>The crawl has not met it, it lies outside the crawl’s scope, or it is past the limit of rows.</p>
        </EmptyState>
      )}
    </section>
  );
}
