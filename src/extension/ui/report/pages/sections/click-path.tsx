import type { JSX } from 'preact';
import { getClickPath } from '../../../../../core/audit/link-graph.ts';
import { isLinkGraphComplete } from '../../../../../core/audit/unseen-links.ts';
import { formatCount } from '../../../../../core/text/text-format.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { PaginatedList } from '../../../components/paginated-list.tsx';
import { LinkedPageRow } from './linked-page-row.tsx';
import type { PageSectionProps } from './section-props.ts';

export function ClickPathSection({ audit, page }: PageSectionProps): JSX.Element | null {
  if (page.id === audit.start.id) return null;
  const path = getClickPath(audit, page);
  const firstUnfollowed = path.find(({ id }) => !audit.reachability.isFollowed[id]);
  const summary = page.depth === null ? 'None found' : `${formatCount(page.depth, 'click')} from the start`;
  return (
    <Disclosure title="Click path" summary={summary} isInitiallyOpen>
      {path.length === 0 ? (
        <p class="muted">
          No links lead here from the start{isLinkGraphComplete(audit) ? '' : ', among the pages whose links were read'}
          .
        </p>
      ) : (
        <PaginatedList items={path}>
          {(pathPage) => (
            <LinkedPageRow
              key={pathPage.id}
              audit={audit}
              url={pathPage.url}
              note={pathPage === firstUnfollowed ? `${audit.bot.name} does not take this step` : null}
            />
          )}
        </PaginatedList>
      )}
    </Disclosure>
  );
}
