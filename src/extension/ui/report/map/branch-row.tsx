import type { JSX } from 'preact';
import type { AuditedPage } from '../../../../core/audit/audit.ts';
import { DEAD_END_KINDS } from '../../../../core/audit/dead-ends.ts';
import { getPageLabel, getStatusLevel, STATUS_LEVELS } from '../../../../core/presentation/labels.ts';
import { getTerminalNodeBit, type SiteTreeNode } from '../../../../core/presentation/site-tree.ts';
import { Icon } from '../../components/icon.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { formatPageDetailHash } from '../pages/page-hash.ts';
import { MAP_STATUS_LABELS, MAP_STOP_LABELS } from './map-labels.ts';
import type { TreeRow } from './tree-rows.ts';

/** Rows deeper than this are not indented further and display their level number instead. */
const MAX_INDENT_LEVEL = 14;

function IndentGuides({ row }: { row: TreeRow }): JSX.Element {
  const guideClasses: string[] = [];
  for (
    let currentRow = row;
    currentRow.parentRow && guideClasses.length < MAX_INDENT_LEVEL;
    currentRow = currentRow.parentRow
  ) {
    const hasNextSibling = currentRow.position < currentRow.siblingCount;
    guideClasses.unshift(`guide${currentRow === row ? ' elbow' : ''}${hasNextSibling ? ' through' : ''}`);
  }
  return (
    <span class="guides" aria-hidden="true">
      {row.level > MAX_INDENT_LEVEL + 1 && <span class="level muted small">{row.level}</span>}
      {guideClasses.map((className, index) => (
        <span key={index} class={className} />
      ))}
    </span>
  );
}

function StatusDistribution({ branch: { descendantStatusCounts } }: { branch: SiteTreeNode }): JSX.Element {
  const presentLevels = STATUS_LEVELS.filter((statusLevel) => descendantStatusCounts[statusLevel] > 0);
  return (
    <span class="mix">
      <span class="visually-hidden">Below: </span>
      {presentLevels.map((statusLevel) => (
        <span key={statusLevel} class={`status tone-${statusLevel}`} title={MAP_STATUS_LABELS[statusLevel]}>
          <Icon name={statusLevel} />
          {descendantStatusCounts[statusLevel].toLocaleString('en')}
          <span class="visually-hidden"> {MAP_STATUS_LABELS[statusLevel]},</span>
        </span>
      ))}
      <span class="mix-bar">
        {presentLevels.map((statusLevel) => (
          <span
            key={statusLevel}
            class={`fill tone-${statusLevel}`}
            style={{ flexGrow: descendantStatusCounts[statusLevel] }}
          />
        ))}
      </span>
    </span>
  );
}

function BranchOutcome({ branch: { page, deadEnd } }: { branch: SiteTreeNode }): JSX.Element | null {
  if (!page) return null;
  const statusLevel = getStatusLevel(page);
  const status = page.record?.status ?? 0;
  const stopLabel =
    deadEnd === 'nofollow' && page.record ? 'Says nofollow' : deadEnd && page.reason === 'redirect' && 'Leads nowhere';
  return (
    <>
      <span
        class={
          statusLevel === 'good'
            ? 'visually-hidden'
            : `outcome tone-${statusLevel}${deadEnd && !stopLabel ? ' stop' : ''}`
        }
      >
        {getPageLabel(page)}
        {status >= 300 && ` (${status})`}
      </span>
      {deadEnd && stopLabel && (
        <span class={`outcome stop tone-${MAP_STOP_LABELS[deadEnd].statusLevel}`}>{stopLabel}</span>
      )}
    </>
  );
}

/**
 * Returns the canonical or redirect target of a page, or otherwise its title. The tree omits that edge if the target
 * has a shorter path.
 */
function getPageCaption({ url, reason, evidence, record }: AuditedPage): string | null | undefined {
  const targetUrl = reason === 'canonicalised' ? evidence.canonical?.url : evidence.redirect?.targetUrl;
  return targetUrl ? `→ ${formatDisplayUrl(targetUrl, url)}` : record?.html?.title;
}

export function BranchRow({ row }: { row: TreeRow }): JSX.Element {
  const { node, isExpanded } = row;
  const { page, name, descendantDeadEndBits } = node;
  const collapsedStops =
    isExpanded === false ? DEAD_END_KINDS.filter((stop) => descendantDeadEndBits & getTerminalNodeBit(stop)) : [];
  return (
    <>
      <IndentGuides row={row} />
      <span class={isExpanded === null && row.parentRow ? 'twisty leaf' : 'twisty'}>
        {isExpanded !== null && <Icon name="chevron" />}
      </span>
      {page ? (
        <a
          class={`name tone-${getStatusLevel(page)}`}
          href={formatPageDetailHash(page.url)}
          title={page.url}
          tabIndex={-1}
        >
          <Icon name={getStatusLevel(page)} />
          <span>{formatDisplayUrl(name)}</span>
        </a>
      ) : (
        <strong class="name">
          <span>{formatDisplayUrl(name)}</span>
        </strong>
      )}
      <BranchOutcome branch={node} />
      <span class="page-title muted">{page && getPageCaption(page)}</span>
      {collapsedStops.length > 0 && (
        <span class="stops-below muted">
          Stops below: {collapsedStops.map((stop) => MAP_STOP_LABELS[stop].name.toLowerCase()).join(', ')}
        </span>
      )}
      {node.children.length > 0 && <StatusDistribution branch={node} />}
    </>
  );
}
