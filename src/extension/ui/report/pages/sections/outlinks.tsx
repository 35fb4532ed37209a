import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { evaluatePageLinks, formatLinkCounts, groupLinks } from '../../../../../core/audit/page-links.ts';
import { describeLink } from '../../../../../core/presentation/script-dependence-messages.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { PaginatedList } from '../../../components/paginated-list.tsx';
import { AnchorText } from '../anchor-text.tsx';
import { LinkedPageRow } from './linked-page-row.tsx';
import type { PageSectionProps } from './section-props.ts';

export function OutlinksSection({ audit, page }: PageSectionProps): JSX.Element | null {
  const links = useMemo(() => evaluatePageLinks(audit, page), [audit, page]);
  if (!page.record?.html || page.evidence.challenge) return null;
  const groups = groupLinks(links);
  const summary = links.length > 0 ? formatLinkCounts(groups) : 'None in the HTML';
  return (
    <Disclosure title="Outlinks" summary={summary}>
      {links.length === 0 && <p class="muted">The HTML that {audit.bot.name} reads links to no other page.</p>}
      <PaginatedList items={[...groups.notFollowed, ...groups.followed, ...groups.unknown]}>
        {({ url, note }) => (
          <LinkedPageRow key={url} audit={audit} url={url} note={describeLink(audit, page, url, note)}>
            <AnchorText audit={audit} sourcePage={page} targetUrl={url} />
          </LinkedPageRow>
        )}
      </PaginatedList>
    </Disclosure>
  );
}
