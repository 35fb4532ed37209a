import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { addThousandsSeparators, formatCount } from '../../../../core/text/text-format.ts';
import { Icon } from '../../components/icon.tsx';
import { type ReportView, VIEW_GROUPS, type ViewProps } from '../view.ts';
import { REPORT_VIEWS } from '../views.ts';
import { useViewCounts } from './use-view-counts.ts';
import { getLastViewHash } from './view-state.ts';
import './sidebar.css';

/** Renders the button that opens the sidebar in a narrow window, where the sidebar is a popover. */
export function SidebarButton({ currentView }: { currentView: ReportView }): JSX.Element {
  return (
    <button class="sidebar-button" popovertarget="sidebar">
      <span class="visually-hidden">Views: </span>
      {currentView.title}
      <Icon name="chevron" />
    </button>
  );
}

function ViewCount({ count, noun }: { count: number; noun: string }): JSX.Element {
  const description = formatCount(count, noun);
  return (
    <>
      <span class="count" title={description} aria-hidden="true">
        {addThousandsSeparators(count)}
      </span>
      <span class="visually-hidden">, {description}</span>
    </>
  );
}

/** Renders a link to the last state of each view. Up, Down, Home and End move the focus between the links. */
export function Sidebar({ report, currentView }: ViewProps & { currentView: ReportView }): JSX.Element {
  const navRef = useRef<HTMLElement>(null);
  const counts = useViewCounts(report);

  function handleKeyDown(event: KeyboardEvent): void {
    const links = [...navRef.current!.querySelectorAll('a')];
    const index = links.indexOf(event.target as HTMLAnchorElement);
    const targetIndex = { ArrowUp: index - 1, ArrowDown: (index + 1) % links.length, Home: 0, End: -1 }[event.key];
    if (targetIndex === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    links.at(targetIndex)!.focus();
  }

  function renderLink({ id, title }: ReportView): JSX.Element {
    const count = counts[id];
    return (
      <li key={id}>
        <a
          href={getLastViewHash(id)}
          data-view={id}
          aria-current={id === currentView.id ? 'page' : undefined}
          onClick={() => navRef.current!.togglePopover(false)}
        >
          {title}
          {count && count[0] > 0 && <ViewCount count={count[0]} noun={count[1]} />}
        </a>
      </li>
    );
  }

  return (
    <nav ref={navRef} id="sidebar" class="sidebar" popover="auto" aria-label="Views" onKeyDown={handleKeyDown}>
      {VIEW_GROUPS.map((group) => (
        <div key={group}>
          <p id={`view-group-${group}`}>{group}</p>
          <ul aria-labelledby={`view-group-${group}`}>
            {REPORT_VIEWS.filter((view) => view.group === group).map(renderLink)}
          </ul>
        </div>
      ))}
    </nav>
  );
}
