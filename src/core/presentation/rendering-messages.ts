import type { Audit, AuditedPage } from '../audit/audit.ts';
import type { RenderFailure, ResourceOutcome, ResourceRecord } from '../model/rendering-record.ts';
import type { DocumentSource } from '../parsers/html/html-record.ts';
import { formatInlineUrl } from '../text/text-format.ts';
import { findRestrictedTabResource } from '../verdict/render-decision.ts';
import {
  getRobotsBlockedResources,
  getUnobservedResources,
  type ResourceAccessChecker,
} from '../verdict/render-state.ts';
import { createVerdictMessage, type VerdictMessage } from './verdict-message.ts';

/** The labels of a link that is in only one reading of a rendered page. */
export const LINK_SOURCE_LABELS: Record<DocumentSource, string> = {
  raw: 'Only in the raw HTML',
  rendered: 'Only after rendering',
};

export const FAILURE_CLAUSES: Record<RenderFailure, string> = {
  timeout: 'its scripts blocked the browser until the time limit',
  crash: 'its scripts crashed the browser’s process',
  limit: 'its rendered DOM is too large to read',
};

const OUTCOME_CLAUSES: Record<ResourceOutcome, string> = {
  loaded: 'loaded',
  'robots-blocked': 'is blocked by robots.txt',
  'client-error': 'returns a client error',
  failed: 'could not be loaded',
  'crawlsight-disallowed': 'is disallowed for Crawlsight by robots.txt',
  'action-url': 'looks like an action URL, and was not requested',
  'private-address': 'is on a private address',
  method: 'uses a method other than GET or POST, and was not requested',
  tracker: 'is on an advertising or analytics host, and was not requested',
  limit: 'is over the request or size limit',
};

/** Returns a clause for which the resource is the subject, such as "returns 404". */
export const describeResourceOutcome = ({ outcome, status }: ResourceRecord): string =>
  status === undefined ? OUTCOME_CLAUSES[outcome] : `returns ${status}`;

const describeResource = (resource: ResourceRecord, pageUrl: string): string =>
  `${formatInlineUrl(resource.url, pageUrl)} ${describeResourceOutcome(resource)}`;

const BLOCKED_RESOURCE_FIX = 'Allow that URL in robots.txt, or put the content in the HTML.';
const INSPECTION_FIX = 'Confirm with the search engine’s own inspection tool, or put the content in the HTML.';

/** Explains why the content that the tab rendered into the app shell at `pageUrl` is not evidence for the bot. */
function getTabResourceCause({ site, view }: Audit, pageUrl: string): [clause: string, fix: string] | null {
  const checkAccess: ResourceAccessChecker = (url) => view.getRobotsPolicy(url).checkAccess(url).answer;
  const resourceUrl = findRestrictedTabResource(site.tabSnapshot!, checkAccess);
  if (!resourceUrl) return null;
  const clause = `its content comes from scripts, and your tab loaded ${formatInlineUrl(resourceUrl, pageUrl)}`;
  return checkAccess(resourceUrl) === 'no'
    ? [`${clause}, which robots.txt disallows`, BLOCKED_RESOURCE_FIX]
    : [`${clause}, whose robots.txt was not read`, INSPECTION_FIX];
}

function getUnknownCause(audit: Audit, page: AuditedPage): [clause: string, fix: string] {
  const { bot, site } = audit;
  const { url, record, renderState, evidence } = page;
  const rendering = record?.rendering;
  if (renderState === 'failed') return [FAILURE_CLAUSES[rendering!.failure!], INSPECTION_FIX];
  if (renderState === 'other-rules') {
    return [
      'it depends on JavaScript, and was rendered under other robots.txt rules for its resources',
      `Render it again by ${bot.name}’s rules.`,
    ];
  }
  if (renderState === 'rendered') {
    const cause = describeResource(getUnobservedResources(rendering)[0]!, url);
    return [`it has little content after rendering, and ${cause}`, `Check that request. ${INSPECTION_FIX}`];
  }
  const awaitsRender = renderState === 'not-rendered' && site.tabSnapshot?.url === url && site.tabSnapshot.awaitsRender;
  const { isShellRendered, uncertainTags } = evidence.tabEvidence;
  if (awaitsRender && uncertainTags.length === 0)
    return ['it depends on JavaScript, and has not been rendered', INSPECTION_FIX];
  const tabResourceCause = isShellRendered && !awaitsRender && getTabResourceCause(audit, url);
  if (tabResourceCause) return tabResourceCause;
  if (uncertainTags.length > 0) {
    return [
      'your tab has a tag that the fetched HTML lacks',
      site.tabSnapshot?.hasShownOtherViews
        ? 'Open this URL in a new tab, without a #fragment, and check there: the tag may belong to another view.'
        : 'If the tag is meant for crawlers, put it in the HTML. The search engine’s own inspection tool shows what it sees.',
    ];
  }
  return bot.runsScripts === 'unknown' && rendering?.html
    ? [`it depends on JavaScript, and ${bot.name} is not documented to run them`, INSPECTION_FIX]
    : ['its HTML is next to empty until scripts run', INSPECTION_FIX];
}

export function describeNeedsRenderingVerdict(audit: Audit, page: AuditedPage): VerdictMessage {
  const [clause, fix] = getUnknownCause(audit, page);
  return createVerdictMessage(`Whether ${audit.bot.name} can index this page is unknown: ${clause}.`, fix);
}

/** Describes a page that has no content after its scripts have run. */
export function describeEmptyRendering({ bot }: Audit, { url, record, index }: AuditedPage): VerdictMessage {
  const { rendering } = record!;
  const [blockedResource] = getRobotsBlockedResources(rendering);
  const resource = blockedResource ?? rendering!.resources.find(({ outcome }) => outcome === 'client-error');
  const headline =
    index === 'no'
      ? `${bot.name} gets nothing to index: the page has no content after rendering`
      : `Whether ${bot.name} can index this page is unknown: it has little content after rendering`;
  return createVerdictMessage(
    `${headline}${resource ? `, and ${describeResource(resource, url)}` : ''}.`,
    blockedResource
      ? BLOCKED_RESOURCE_FIX
      : 'Make the content load on a first visit without cookies, clicks or scrolling, or put it in the HTML.',
  );
}

/** Returns a note if the verdict on `page` does not cover all that its scripts may do. */
export function describeRenderingGap(
  { site }: Audit,
  { url, reason, record, renderState }: AuditedPage,
): string | null {
  if (reason === 'needs-rendering') return null;
  if (renderState === 'rendered') {
    const [resource] = getUnobservedResources(record!.rendering);
    return resource ? `The page was rendered without one of its resources: ${describeResource(resource, url)}.` : null;
  }
  // The tab has run the scripts, and the verdict includes its signals.
  if (renderState === 'not-applicable' || site.tabSnapshot?.url === url) return null;
  return 'This page has scripts and was not rendered, so any tag or link that they add is not counted.';
}
