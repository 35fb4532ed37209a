import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getRenderCoverage } from '../../../../core/audit/render-coverage.ts';
import { getScriptDependence, type RawAvailability } from '../../../../core/compare/rendering/script-dependence.ts';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';
import { describeMissingScriptSupport } from '../../../../core/presentation/render-coverage.ts';
import { formatScriptHeadline } from '../../../../core/presentation/script-dependence-messages.ts';
import { addThousandsSeparators } from '../../../../core/text/text-format.ts';
import { decodeUrlForDisplay } from '../../../../core/url/url-display.ts';
import { DEFAULT_BOT } from '../../../../core/verdict/bots/bot-registry.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { RenderNote } from '../crawl/render-note.tsx';
import { getSelectedRules } from '../crawl/rule-override.ts';
import { useDeferredAudit } from '../pages/use-deferred-audit.ts';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { Tabs } from '../tabs.tsx';
import type { ViewProps } from '../view.ts';
import { createSections } from './sections.tsx';
import './javascript.css';

const AVAILABILITY_LABELS: Record<RawAvailability, [label: string, statusLevel: StatusLevel]> = {
  available: ['Found and read without JavaScript', 'good'],
  unreadable: ['Content needs JavaScript', 'warning'],
  undiscovered: ['Found only through rendered links', 'warning'],
  unknown: ['Unknown', 'unknown'],
};

function Headline({ audit }: { audit: Audit }): JSX.Element {
  const dependence = getScriptDependence(audit);
  return (
    <header>
      <h2>{formatScriptHeadline(dependence)}</h2>
      <ul>
        {Object.entries(AVAILABILITY_LABELS).map(([availability, [label, statusLevel]]) => {
          const pageCount = dependence.indexablePages[availability as RawAvailability].length;
          return (
            pageCount > 0 && (
              <li key={availability}>
                <StatusLabel statusLevel={statusLevel}>
                  {label}: {addThousandsSeparators(pageCount)}
                </StatusLabel>
              </li>
            )
          );
        })}
      </ul>
      <p class="muted">
        Most AI crawlers run no JavaScript. This counts the pages that are indexable for {audit.bot.name} and that such
        a crawler can find, by link or sitemap, and read. robots.txt rules for AI bots are not applied: select a bot to
        see those.
      </p>
    </header>
  );
}

function SectionTabs({ audit }: { audit: Audit }): JSX.Element {
  const allSections = useMemo(() => createSections(audit), [audit]);
  const [sectionId, search] = [getViewParameter('section'), getViewParameter('search')];
  const filterText = search.trim().toLowerCase();
  const isMatch = ({ url }: { url: string }): boolean =>
    !filterText || [url, decodeUrlForDisplay(url)].some((text) => text.toLowerCase().includes(filterText));
  const sections = allSections.map((section) => ({ ...section, rows: section.rows.filter(isMatch) }));
  const defaultId = (allSections.find(({ rows }) => rows.length > 0) ?? allSections[0]!).id;
  const { id, description, rows } =
    sections.find((section) => section.id === sectionId) ?? sections.find((section) => section.id === defaultId)!;
  return (
    <Tabs
      label="JavaScript lists"
      tabs={sections.map((section) => ({ ...section, count: section.rows.length }))}
      selectedId={id}
      onSelect={(section) => updateViewParameters({ section })}
    >
      <div class="bar">
        <p class="muted">{description}</p>
        <input
          type="search"
          aria-label="Only URLs that contain"
          placeholder="Only URLs that contain…"
          value={search}
          onInput={({ currentTarget }) => updateViewParameters({ search: currentTarget.value })}
        />
      </div>
      <div class="list">
        {rows.length === 0 && <p>{filterText ? 'No URL matches.' : 'None seen.'}</p>}
        <PaginatedList items={rows}>{({ renderRow }) => renderRow()}</PaginatedList>
      </div>
    </Tabs>
  );
}

function ScriptResults({ report, audit: latestAudit }: ViewProps & { audit: Audit }): JSX.Element {
  const audit = useDeferredAudit(latestAudit);
  const { bot } = audit;
  const { renderedPages, failedPages, unrenderedPages, scriptPageCount } = getRenderCoverage(audit);
  if (scriptPageCount === 0) {
    return (
      <EmptyState icon="info" title="No fetched page has scripts">
        <p>Crawlers that run JavaScript and crawlers that do not get the same content from these pages.</p>
      </EmptyState>
    );
  }
  if (bot.runsScripts !== 'yes') {
    return (
      <EmptyState icon="info" title={`${bot.name} ${describeMissingScriptSupport(bot)}`}>
        <p>The other views show what it gets from the raw HTML. To see what scripts add, select a bot that renders.</p>
        <button onClick={() => report.selectBot(DEFAULT_BOT.id)}>Switch to {DEFAULT_BOT.name}</button>
      </EmptyState>
    );
  }
  if (renderedPages.length + failedPages.length === 0) {
    return (
      <EmptyState icon={unrenderedPages.length > 0 ? 'unknown' : 'info'} title="No page was rendered">
        <p>
          {unrenderedPages.length > 0
            ? 'What this site’s scripts change, and what AI crawlers miss, is unknown until its pages are rendered.'
            : `${bot.name} does not render a page that is blocked, redirects, returns an error or has a noindex.`}
        </p>
      </EmptyState>
    );
  }
  return (
    <>
      <Headline audit={audit} />
      <SectionTabs audit={audit} />
    </>
  );
}

export function JavaScriptView({ report }: ViewProps): JSX.Element {
  const [audit, run] = [report.audit.value, report.run.value];
  if (!audit || !run) return <NoCrawlState report={report} />;
  return (
    <div class="javascript">
      <PartialCrawlNote report={report} />
      <RenderNote run={run} audit={audit} rules={getSelectedRules(report)} onError={report.reportError} />
      <ScriptResults key={report.storedRun.value!.run.id} report={report} audit={audit} />
    </div>
  );
}
