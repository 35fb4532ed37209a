import { formatCount } from '../../text/text-format.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const hashRouteRule: FindingRule = {
  id: 'hash-route',
  severity: 'warning',
  title: 'Hash routes',
  why: 'Crawlers drop the fragment, so all of these views are one page, and only the first is indexed.',
  fix: 'Give each view a path of its own, with the router’s history mode.',
  source: DOCUMENTATION_URLS.scripts,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      (_, { html }) =>
        html?.hashRoutes &&
        `It links to ${formatCount(html.hashRoutes.length, 'hash route')}, such as ${html.hashRoutes.slice(0, 3).join(', ')}.`,
    ),
};
