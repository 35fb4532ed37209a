import type { JSX } from 'preact';
import { ANSWER_VALUES } from '../../../../core/compare/draft/effective-rules.ts';
import type { RejectedPastedLine } from '../../../../core/formats/url-list/pasted-urls.ts';
import { getSitemapNodes } from '../../../../core/model/sitemap-membership.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Note } from '../../components/note.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { LoadingIndicator } from '../loading-indicator.tsx';
import type { RobotsTesterProps } from './robots-tester-state.ts';
import { AccessStatus, MatchedRuleLine, TESTER_ROW_HEIGHT_PX } from './url-row.tsx';

const REJECTION_MESSAGES: Record<RejectedPastedLine['cause'], string> = {
  'not-a-url': 'is neither a URL nor a path that starts with “/”',
  'too-many-cells': 'has more cells than the other lines',
  'other-origin': 'has another scheme, host or port, so another robots.txt',
};

function PastedUrlsField({ tester }: RobotsTesterProps): JSX.Element {
  const { rejectedLines } = tester.pastedUrls.value;
  return (
    <div class="pasted">
      <label for="pasted">Your own URLs or paths, one a line</label>
      <textarea
        id="pasted"
        rows={4}
        wrap="off"
        spellcheck={false}
        placeholder="/products/42?sort=price"
        value={tester.report.pastedText.value}
        onInput={({ currentTarget }) => tester.report.updateTesterData({ pasted: currentTarget.value })}
      />
      {rejectedLines.length > 0 && (
        <VirtualList label="Lines excluded" rowCount={rejectedLines.length} rowHeight={TESTER_ROW_HEIGHT_PX}>
          {(rowIndex) => (
            <>
              Line {rejectedLines[rowIndex]!.line} {REJECTION_MESSAGES[rejectedLines[rowIndex]!.cause]}:{' '}
              <code>{rejectedLines[rowIndex]!.text}</code>
            </>
          )}
        </VirtualList>
      )}
    </div>
  );
}

function SitemapLoadNotes({ tester: { siteLoader, report } }: RobotsTesterProps): JSX.Element | null {
  if (siteLoader.isBusy.value) return <Note>Reading the sitemaps…</Note>;
  const site = siteLoader.latestResult.value?.site;
  const nodes = site ? getSitemapNodes(site, report.origin) : [];
  const unreadCount = nodes.filter(({ record }) => !record).length;
  const failedSitemaps = nodes.filter(({ record }) => record && !record.contents?.format);
  return (
    <>
      {failedSitemaps[0] && (
        <Note>
          No URLs came from {formatCount(failedSitemaps.length, 'sitemap')}.{' '}
          <UrlLink url={failedSitemaps[0].url} baseUrl={report.siteUrl} />:{' '}
          {failedSitemaps[0].record?.error ?? 'it is not a sitemap'}.
        </Note>
      )}
      {unreadCount > 0 && (
        <Note>
          {formatCount(unreadCount, 'sitemap')} not read.{' '}
          <button onClick={() => siteLoader.fetchSiteWithMoreSitemaps()}>Read more</button>
        </Note>
      )}
    </>
  );
}

function UrlAccessList({ tester }: RobotsTesterProps): JSX.Element {
  const comparison = tester.comparison.value;
  if (!comparison?.selectedBotDecisions) return <LoadingIndicator>Testing the URLs…</LoadingIndicator>;
  const { urls, selectedBotDecisions } = comparison;
  return (
    <VirtualList label="URLs tested" rowCount={urls.length} rowHeight={TESTER_ROW_HEIGHT_PX}>
      {(rowIndex) => (
        <>
          <UrlLink url={urls[rowIndex]!} baseUrl={tester.report.siteUrl} />
          <AccessStatus answer={ANSWER_VALUES[selectedBotDecisions.answers[rowIndex]!]!} />
          <MatchedRuleLine tester={tester} line={selectedBotDecisions.lines[rowIndex]!} />
        </>
      )}
    </VirtualList>
  );
}

export function TestedUrlList({ tester }: RobotsTesterProps): JSX.Element {
  const { name, obeysRobots } = tester.report.bot.value;
  const sourceCounts = [
    `${tester.pastedUrls.value.urls.length.toLocaleString('en')} pasted`,
    `${tester.sitemapUrls.value.size.toLocaleString('en')} in sitemaps`,
    `${tester.discoveredUrls.value.size.toLocaleString('en')} crawled or linked`,
  ];
  return (
    <>
      <PastedUrlsField tester={tester} />
      <SitemapLoadNotes tester={tester} />
      {obeysRobots !== 'yes' && (
        <Note icon="warning">
          {name} {obeysRobots === 'no' ? 'ignores' : 'may ignore'} robots.txt.
        </Note>
      )}
      <h2 class="bar">
        Results for {name} <span class="muted">{sourceCounts.join(', ')}</span>
      </h2>
      <UrlAccessList tester={tester} />
    </>
  );
}
