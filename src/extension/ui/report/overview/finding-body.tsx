import { Fragment, type JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import type { Finding } from '../../../../core/findings/finding.ts';
import { hasLinkingPages } from '../../../../core/findings/linking-pages.ts';
import { formatFindingsMarkdown } from '../../../../core/formats/exports/finding-markdown.ts';
import { getInlinkSources } from '../../../../core/formats/exports/inlink-sources.ts';
import { maskTokens } from '../../../../core/formats/exports/token-mask.ts';
import { getMuteHost } from '../../../storage/mutes.ts';
import { MuteButton } from '../../components/mute-controls.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { useClipboard } from '../../components/use-clipboard.ts';
import { getCachedMuteResult } from '../pages/findings-cache.ts';
import { formatPageDetailHash } from '../pages/page-hash.ts';
import { PageLink } from '../pages/page-link.tsx';
import { SuggestedRules } from '../workbench/suggested-rules.tsx';
import { LinkingPages } from './linking-pages.tsx';

/** Renders the first few pages that link to `url`. The page detail panel lists all of them. */
function InlinkSummary({ audit, url }: { audit: Audit; url: string }): JSX.Element | null {
  const { urls, omittedCount } = getInlinkSources(audit, url);
  if (urls.length === 0) return null;
  const remainingLabel = `${omittedCount.toLocaleString('en')} more`;
  return (
    <p class="linked-from muted">
      Linked from{' '}
      {urls.map((sourceUrl, index) => (
        <Fragment key={sourceUrl}>
          {index > 0 && ', '}
          <PageLink audit={audit} url={sourceUrl} />
        </Fragment>
      ))}
      {omittedCount > 0 && (
        <> and {audit.findPageByUrl(url) ? <a href={formatPageDetailHash(url)}>{remainingLabel}</a> : remainingLabel}</>
      )}
    </p>
  );
}

export function FindingBody({ audit, finding }: { audit: Audit; finding: Finding }): JSX.Element {
  const { why, fix, source, likely, instances } = finding;
  const { statusMessage, copyText } = useClipboard();
  const findingMutes = getCachedMuteResult(audit).mutes.filter(({ id }) => id === finding.id);
  return (
    <>
      <p>
        {why} {likely && 'This finding is based on a heuristic, so look at the pages before you act.'}
      </p>
      <p>
        <strong>Fix:</strong> {fix}
      </p>
      <SuggestedRules audit={audit} suggestion={finding} />
      <p class="actions">
        <button onClick={() => copyText(maskTokens(audit, formatFindingsMarkdown(audit, [finding], findingMutes)))}>
          Copy as Markdown
        </button>
        <MuteButton host={getMuteHost(audit)} id={finding.id} url={null} />
        <a href={source} target="_blank" rel="noreferrer">
          Source: {new URL(source).hostname}
        </a>
        <span role="status">{statusMessage.value}</span>
      </p>
      <PaginatedList items={[...Map.groupBy(instances, ({ url }) => url)]}>
        {([url, urlInstances]) => (
          <li key={url}>
            <PageLink audit={audit} url={url} />
            <MuteButton host={getMuteHost(audit)} id={finding.id} url={url} />
            {urlInstances.map(({ key, detail }) => (
              <p key={key}>{detail}</p>
            ))}
            {hasLinkingPages(audit, finding) ? (
              <LinkingPages audit={audit} url={url} />
            ) : (
              <InlinkSummary audit={audit} url={url} />
            )}
          </li>
        )}
      </PaginatedList>
    </>
  );
}
