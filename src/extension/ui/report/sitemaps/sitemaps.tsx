import type { JSX } from 'preact';
import { getSiteSitemaps } from '../../../../core/audit/site-origins.ts';
import { describeSitemapStopReason } from '../../../../core/findings/rules/sitemap-not-read.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import type { ViewProps } from '../view.ts';
import { SitemapComparisonPanel } from './sitemap-comparison-panel.tsx';
import { SitemapFileTree } from './sitemap-file-tree.tsx';
import './sitemaps.css';

export function SitemapsView({ report }: ViewProps): JSX.Element {
  const audit = report.audit.value;
  if (!audit) return <NoCrawlState report={report} />;
  const isRunning = report.storedRun.value?.run.stopReason === null;
  const nodes = getSiteSitemaps(audit);
  if (nodes.length === 0) {
    return (
      <EmptyState icon="unknown" title="No sitemap is known">
        <p>Sitemaps are named in robots.txt, which {isRunning ? 'is still to be read' : 'this crawl did not read'}.</p>
      </EmptyState>
    );
  }
  const parsedCount = nodes.filter(({ record }) => record?.contents?.format).length;
  return (
    <div class="sitemaps">
      <section class="files">
        <div class="bar">
          <h2>Files</h2>
          <span class="muted">{formatCount(parsedCount, 'sitemap')} read</span>
        </div>
        <SitemapFileTree
          site={audit.site}
          nodesByParent={Map.groupBy(nodes, ({ parentUrl }) => parentUrl)}
          parentUrl={null}
          unreadReason={isRunning ? 'The crawl has not asked for it yet.' : describeSitemapStopReason(audit.site)}
        />
      </section>
      <div>
        {parsedCount > 0 ? (
          <SitemapComparisonPanel audit={audit} />
        ) : (
          <EmptyState icon="info" title="Nothing to compare">
            <p>No sitemap has been read, so there is no list to hold against the crawl.</p>
          </EmptyState>
        )}
        <PartialCrawlNote report={report} />
      </div>
    </div>
  );
}
