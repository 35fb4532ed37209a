import { createLazyComponent } from '../components/lazy-component.tsx';
import type { ReportView } from './view.ts';

/** The report views in their order within each sidebar group. The first is the default if the URL fragment matches no view. */
export const REPORT_VIEWS: readonly ReportView[] = [
  {
    id: 'overview',
    title: 'Overview',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./overview/overview.tsx')).Overview),
  },
  {
    id: 'pages',
    title: 'Pages',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./pages/pages.tsx')).PagesView),
  },
  {
    id: 'map',
    title: 'Map',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./map/site-map.tsx')).MapView),
  },
  {
    id: 'search',
    title: 'Search',
    group: 'Tools',
    Content: createLazyComponent(async () => (await import('./search/search.tsx')).SearchView),
  },
  {
    id: 'javascript',
    title: 'JavaScript',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./javascript/javascript.tsx')).JavaScriptView),
  },
  {
    id: 'sitemaps',
    title: 'Sitemaps',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./sitemaps/sitemaps.tsx')).SitemapsView),
  },
  {
    id: 'search-console',
    title: 'Search Console',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./search-console/search-console.tsx')).SearchConsoleView),
  },
  {
    id: 'forms',
    title: 'Forms',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./forms/forms.tsx')).FormsView),
  },
  {
    id: 'other-sites',
    title: 'External links',
    group: 'Results',
    Content: createLazyComponent(async () => (await import('./other-sites/other-sites.tsx')).ExternalLinksView),
  },
  {
    id: 'workbench',
    title: 'robots.txt tester',
    group: 'Tools',
    Content: createLazyComponent(async () => (await import('./workbench/robots-tester.tsx')).RobotsTester),
  },
  {
    id: 'changes',
    title: 'Changes',
    group: 'History',
    Content: createLazyComponent(async () => (await import('./changes/changes.tsx')).ChangesView),
  },
  {
    id: 'history',
    title: 'History',
    group: 'History',
    Content: createLazyComponent(async () => (await import('./history/history.tsx')).HistoryView),
  },
  {
    id: 'list',
    title: 'URL list',
    group: 'Tools',
    Content: createLazyComponent(async () => (await import('./list/list.tsx')).ListView),
  },
  {
    id: 'export',
    title: 'Export',
    group: 'Tools',
    Content: createLazyComponent(async () => (await import('./export/export.tsx')).ExportView),
  },
];
