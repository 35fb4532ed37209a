import type { JSX } from 'preact';

const CIRCLE_PATH = 'M8 1.25a6.75 6.75 0 1 0 0 13.5 6.75 6.75 0 0 0 0-13.5Z';

/** SVG path data by icon name. Each status level has a distinct shape, so that colour is never the only indicator. */
const ICON_PATHS = {
  good: `${CIRCLE_PATH}M5 8.3l2.1 2.1L11 6`,
  warning: 'M8 1.75 15 14H1ZM8 6.5v3M8 11.8v.01',
  error: 'M5.2 1.25h5.6l3.95 3.95v5.6l-3.95 3.95H5.2L1.25 10.8V5.2ZM5.6 5.6l4.8 4.8M10.4 5.6l-4.8 4.8',
  skipped: `${CIRCLE_PATH}M3.3 3.3l9.4 9.4`,
  unknown: `${CIRCLE_PATH}M6.1 6.3A1.95 1.95 0 1 1 8.9 8c-.6.3-.9.6-.9 1.2M8 11.5v.01`,
  info: `${CIRCLE_PATH}M8 7.5v3.75M8 4.9v.01`,
  follow: 'M2 8h12M9.5 3.5 14 8l-4.5 4.5',
  chevron: 'm6 3.5 4.5 4.5L6 12.5',
  copy: 'M5.5 5.5h9v9h-9ZM2.5 10.5h-1v-9h9v1',
  again: 'M13.7 9.8A6 6 0 1 1 13.4 5.4M14 1.5v4h-4',
  settings:
    'M1.5 4.5h7M12.5 4.5h2M1.5 11.5h2M7.5 11.5h7M10.5 2.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM5.5 9.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  lock: 'M3 7h10v7H3ZM5 7V5a3 3 0 0 1 6 0v2',
} as const;

export type IconName = keyof typeof ICON_PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}
