import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { DEAD_END_KINDS, type DeadEndKind } from '../../../../core/audit/dead-ends.ts';
import { STATUS_LEVELS } from '../../../../core/presentation/labels.ts';
import {
  buildSiteTree,
  type SiteTree,
  type SiteTreeNode,
  type TreeGrouping,
} from '../../../../core/presentation/site-tree.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Icon } from '../../components/icon.tsx';
import { Note } from '../../components/note.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import { PartialCrawlNote } from '../partial-crawl-note.tsx';
import type { ViewProps } from '../view.ts';
import { IcicleChart } from './icicle-chart.tsx';
import { MAP_STATUS_LABELS, MAP_STOP_LABELS } from './map-labels.ts';
import { getTreeState } from './map-state.ts';
import { MapTree } from './map-tree.tsx';
import './map.css';

const ARRANGEMENT_OPTIONS: [TreeGrouping, string][] = [
  ['clicks', 'By click path'],
  ['directories', 'By directory'],
];

const getSelectedStop = (): DeadEndKind | null =>
  DEAD_END_KINDS.find((kind) => kind === getViewParameter('stop')) ?? null;

/**
 * Renders a button for every stop type, including those with a zero count, so that a running crawl does not add or
 * remove a focused button.
 */
function StopFilter({ deadEndCounts }: Pick<SiteTree, 'deadEndCounts'>): JSX.Element {
  const selectedStop = getSelectedStop();
  return (
    <div class="bar stop-filter" role="group" aria-labelledby="stops-label">
      <strong id="stops-label">Where the crawl stops</strong>
      {DEAD_END_KINDS.map((stop) => {
        const { name, statusLevel, description } = MAP_STOP_LABELS[stop];
        const isPressed = selectedStop === stop;
        return (
          <button
            key={stop}
            class={deadEndCounts[stop] ? `tone-${statusLevel}` : 'muted'}
            title={description}
            aria-pressed={isPressed}
            onClick={() => updateViewParameters({ stop: isPressed ? '' : stop })}
          >
            <Icon name={statusLevel} />
            {name} <strong>{(deadEndCounts[stop] ?? 0).toLocaleString('en')}</strong>
          </button>
        );
      })}
      <span class="muted" role="status">
        {selectedStop && MAP_STOP_LABELS[selectedStop].description}
      </span>
    </div>
  );
}

function AuditMap({ report, audit }: ViewProps & { audit: Audit }): JSX.Element {
  const rootRef = useRef<HTMLDivElement>(null);
  const [layout] = ARRANGEMENT_OPTIONS.find(([id]) => id === getViewParameter('layout')) ?? ARRANGEMENT_OPTIONS[0]!;
  const selectedStop = getSelectedStop();
  const tree = useMemo(() => buildSiteTree(audit, layout), [audit, layout]);
  const state = getTreeState(layout, selectedStop);
  function selectBranch(branch: SiteTreeNode): void {
    updateViewParameters({ stop: '' });
    getTreeState(layout, null).expandBranchAncestors(branch);
    requestAnimationFrame(() => rootRef.current?.querySelector<HTMLElement>('[role=tree]')?.focus());
  }
  return (
    <div ref={rootRef} class="site-map">
      <div class="bar">
        <h2 class="visually-hidden">Map</h2>
        {ARRANGEMENT_OPTIONS.map(([id, name]) => (
          <button key={id} aria-pressed={id === layout} onClick={() => updateViewParameters({ layout: id })}>
            {name}
          </button>
        ))}
        <ul class="legend" aria-label="Outcomes">
          {STATUS_LEVELS.map((statusLevel) => (
            <li key={statusLevel} class={`tone-${statusLevel}`}>
              <span class="fill" />
              <Icon name={statusLevel} />
              {MAP_STATUS_LABELS[statusLevel]}
            </li>
          ))}
        </ul>
        <button onClick={() => state.setAllBranchesExpanded(true)}>Expand all</button>
        <button onClick={() => state.setAllBranchesExpanded(false)}>Collapse all</button>
      </div>
      <IcicleChart tree={tree} onSelect={selectBranch} />
      <StopFilter deadEndCounts={tree.deadEndCounts} />
      {selectedStop && !tree.deadEndCounts[selectedStop] ? (
        <p class="map-tree none muted">No URL in this crawl is such a stop.</p>
      ) : (
        <MapTree
          key={`${layout} ${selectedStop}`}
          label="Pages of the site"
          tree={tree}
          selectedStop={selectedStop}
          state={state}
        />
      )}
      <PartialCrawlNote report={report} />
      {audit.omittedUrlCount > 0 && (
        <Note>The map leaves out {formatCount(audit.omittedUrlCount, 'URL')}, seen and not fetched.</Note>
      )}
    </div>
  );
}

export function MapView({ report }: ViewProps): JSX.Element {
  const audit = report.audit.value;
  return audit ? <AuditMap report={report} audit={audit} /> : <NoCrawlState report={report} />;
}
