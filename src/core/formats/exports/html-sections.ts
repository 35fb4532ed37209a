import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { getLinkGraph } from '../../audit/link-graph.ts';
import { getProbeSummaries } from '../../audit/probe-summaries.ts';
import { getExpectedStateName } from '../../audit/search-console/expected-state.ts';
import { getPageClicks, hasImportedClicks } from '../../audit/search-console/page-data.ts';
import { getSiteForms } from '../../audit/site-forms.ts';
import type { CauseGroup } from '../../findings/cause-groups.ts';
import { formatClicksAtRisk } from '../../findings/clicks-at-risk.ts';
import { type Finding, getFindingTitle } from '../../findings/finding.ts';
import {
  hasLinkingPages,
  type LinkingPageList,
  LINKS_EXPORT_HINT,
  listLinkingPages,
} from '../../findings/linking-pages.ts';
import { getSiteCheckResults } from '../../findings/site-check-results.ts';
import { getFormKey } from '../../parsers/forms/form-key.ts';
import { formatAnchorTexts } from '../../presentation/anchor-messages.ts';
import {
  describeFormContribution,
  describeInputs,
  describeProbe,
  LINK_ADVICE,
} from '../../presentation/form-messages.ts';
import { getStatusLevel } from '../../presentation/labels.ts';
import { type PageGroup, summarizeOutcomes } from '../../presentation/outcome-summary.ts';
import { describeFindingScope } from '../../presentation/overview-messages.ts';
import { describeRobotsProof } from '../../presentation/robots-proof-messages.ts';
import {
  describeOmittedSiteChecks,
  SITE_CHECK_LABELS,
  SITE_CHECK_OUTCOME_STYLES,
} from '../../presentation/site-check-messages.ts';
import { formatCount, shortenUrl } from '../../text/text-format.ts';
import { normalizeUrl } from '../../url/http-url.ts';
import { listCauseSources } from '../../verdict/index-causes.ts';
import { markup, type Markup } from './markup.ts';

/** A table with more rows than this is initially collapsed, so that a large report opens quickly. */
const MAX_EXPANDED_ROWS = 50;
const MAX_EXPANDED_LINKING_PAGES = 5;
/** The number of linking pages per finding. */
const LINKING_PAGE_BUDGET = 5000;
const MAX_CHART_DEPTH = 10;

const SEVERITY_LABELS = { error: 'Error', warning: 'Warning', info: 'Note' };

/** Renders `url` as a link, or as plain text if it may be an action URL. */
export function renderUrl(audit: Audit, url: string): Markup {
  const text = shortenUrl(url, audit.view.resolvedStartUrl);
  const page = audit.findPageByUrl(url);
  const isSafeToLink = page
    ? page.record !== null || audit.view.getFetchRestriction(page.id) !== 'action-url'
    : normalizeUrl(url) === url;
  return isSafeToLink ? markup`<a href="${url}">${text}</a>` : markup`${text}`;
}

export const renderCollapsibleTable = (summary: Markup, headerCells: Markup, rows: Markup[]): Markup =>
  markup`<details${rows.length <= MAX_EXPANDED_ROWS && ' open'}><summary>${summary}</summary>
<table><thead><tr>${headerCells}</tr></thead><tbody>\n${rows}</tbody></table></details>\n`;

const getOutcomeGroups = (audit: Audit): PageGroup[] =>
  summarizeOutcomes(audit).flatMap((summary) =>
    summary.outcome === 'indexed' && summary.pages.length > 0 ? [summary] : summary.causes,
  );

function renderBarChart(title: string, bars: { label: string; count: number; statusLevel: string }[]): Markup {
  const maxCount = Math.max(...bars.map(({ count }) => count));
  const rows = bars.map(
    ({
      label,
      count,
      statusLevel,
    }) => markup`<tr class="${statusLevel}"><td>${label}</td><td class="number">${count}</td>
<td><svg aria-hidden="true"><rect width="${Math.max(1, Math.round((100 * count) / maxCount))}%" height="10" rx="2"/></svg></td></tr>\n`,
  );
  return markup`<table><thead><tr><th>${title}</th><th class="number">URLs</th><td></td></tr></thead><tbody>${rows}</tbody></table>`;
}

/** Renders one item for each cause, with links to the articles of its findings. */
export function renderFixList(audit: Audit, groups: CauseGroup[]): Markup {
  const renderLink = (finding: Finding): Markup => markup`<a href="#${finding.id}">${getFindingTitle(finding)}</a>`;
  const items = groups.map(({ finding, relatedFindings }) => {
    const relatedLinks = relatedFindings.map(
      (related, index) => markup`${index > 0 ? '; ' : 'Likely the same cause: '}${renderLink(related)}`,
    );
    return markup`<li class="${finding.severity}"><span class="tag">${SEVERITY_LABELS[finding.severity]}:</span> ${renderLink(finding)}
<span class="muted"><bdi>${describeFindingScope(audit, finding)}</bdi></span>${relatedLinks.length > 0 && markup`<div class="muted">${relatedLinks}</div>`}</li>\n`;
  });
  return markup`${items.length > 0 && markup`<h3>Fix first</h3>\n<ol>${items}</ol>\n`}`;
}

export function renderOverview(audit: Audit): Markup {
  const outcomeBars = getOutcomeGroups(audit).map(({ label, pages }) => ({
    label,
    count: pages.length,
    statusLevel: getStatusLevel(pages[0]!),
  }));
  const pagesByDepth = Map.groupBy(audit.pages, ({ depth }) =>
    depth === null ? null : Math.min(depth, MAX_CHART_DEPTH),
  );
  const depthBars = Array.from(pagesByDepth, ([depth, { length }]) => ({
    label:
      depth === null
        ? 'Not reached by links'
        : `${formatCount(depth, 'click')}${depth === MAX_CHART_DEPTH ? ' or more' : ''}`,
    count: length,
    statusLevel: '',
  }));
  return markup`<div class="charts">${renderBarChart('Outcome', outcomeBars)}${renderBarChart('From the start', depthBars)}</div>`;
}

/** Renders the Site checks section. Returns an empty array if the run has no site checks. */
export function renderSiteChecks(audit: Audit): Markup[] {
  const notes = describeOmittedSiteChecks(audit);
  const rows = getSiteCheckResults(audit).map(
    ({ kind, url, outcome, detail }) =>
      markup`<tr><td>${SITE_CHECK_LABELS[kind]}</td><td>${shortenUrl(url, audit.view.resolvedStartUrl)}</td><td>${SITE_CHECK_OUTCOME_STYLES[outcome][0]}</td><td>${detail}</td></tr>\n`,
  );
  if (rows.length === 0 && notes.length === 0) return [];
  const headerCells = markup`<th>Check</th><th>URL</th><th>Result</th><th>Detail</th>`;
  return [
    markup`<h2 id="site-checks">Site checks</h2>\n`,
    ...(rows.length > 0
      ? [renderCollapsibleTable(markup`${formatCount(rows.length, 'check')}`, headerCells, rows)]
      : []),
    ...(notes.length > 0 ? [markup`<p class="muted">${notes.join(' ')}</p>\n`] : []),
  ];
}

/** Renders the Forms section. Returns an empty array if no form was probed. */
export function renderProbedForms(audit: Audit): Markup[] {
  const articles = getSiteForms(audit).flatMap(({ form, action }) => {
    const probe = getProbeSummaries(audit).get(getFormKey(form));
    if (!probe) return [];
    const rows = probe.pages.map((url) => markup`<tr><td>${renderUrl(audit, url)}</td></tr>\n`);
    return markup`<h3>${shortenUrl(action, audit.view.resolvedStartUrl)}</h3>
<p>${[describeProbe(probe), ...describeInputs(probe)].join(' ')}</p>
${rows.length > 0 && renderCollapsibleTable(markup`${formatCount(rows.length, 'page')}`, markup`<th>URL</th>`, rows)}`;
  });
  if (articles.length === 0) return [];
  return [markup`<h2 id="forms">Forms</h2>\n<p>${describeFormContribution(audit)} ${LINK_ADVICE}</p>\n`, ...articles];
}

function renderLinkingPages(audit: Audit, { pages, omittedCount }: LinkingPageList, isFixedOnLinks: boolean): Markup {
  const rows = pages.map(
    ({ url, anchorTexts }) =>
      markup`<div>${renderUrl(audit, url)}${isFixedOnLinks && markup` <bdi class="muted">${formatAnchorTexts(anchorTexts)}</bdi>`}</div>`,
  );
  const list = markup`${rows}${omittedCount > 0 && `and ${omittedCount} more`}`;
  if (pages.length <= MAX_EXPANDED_LINKING_PAGES) return list;
  return markup`<details><summary>${formatCount(pages.length + omittedCount, 'page')}</summary>${list}</details>`;
}

/** Returns one table row for each instance of `finding`, and whether any list of linking pages is truncated. */
function renderInstanceRows(audit: Audit, finding: Finding): { rows: Markup[]; isTruncated: boolean } {
  const isFixedOnLinks = hasLinkingPages(audit, finding);
  const urls = finding.instances.map(({ url }) => url);
  const listsByUrl = listLinkingPages(audit, urls, isFixedOnLinks ? LINKING_PAGE_BUDGET : 0);
  return {
    rows: finding.instances.map(
      ({ url, detail }) =>
        markup`<tr><td>${renderUrl(audit, url)}</td><td>${detail}</td><td>${renderLinkingPages(audit, listsByUrl.get(url)!, isFixedOnLinks)}</td></tr>\n`,
    ),
    isTruncated: isFixedOnLinks && listsByUrl.values().some(({ omittedCount }) => omittedCount > 0),
  };
}

function renderSuggestedRules({ robotsRules = [], robotsProof }: Finding): Markup | null {
  if (!robotsProof) return null;
  const lines = robotsRules.map((line) => markup`<code>${line}</code><br>`);
  return markup`${lines.length > 0 ? markup`<p>${lines}</p>` : null}<p>${describeRobotsProof(robotsRules, robotsProof)}</p>\n`;
}

export function renderFindingArticle(audit: Audit, finding: Finding): Markup {
  const { id, severity, why, fix, source } = finding;
  const { rows, isTruncated } = renderInstanceRows(audit, finding);
  const clicksLabel = formatClicksAtRisk(audit, finding);
  return markup`<article id="${id}" class="${severity}">
<h3><span class="tag">${SEVERITY_LABELS[severity]}:</span> ${getFindingTitle(finding)}</h3>
<p>${clicksLabel && markup`<strong>${clicksLabel}.</strong> `}${why}</p>
<p><strong>Fix:</strong> ${fix} <a href="${source}">Documentation</a></p>
${renderSuggestedRules(finding)}${renderCollapsibleTable(markup`${formatCount(rows.length, 'occurrence')}`, markup`<th>URL</th><th>What is wrong</th><th>Linked from</th>`, rows)}${isTruncated && markup`<p class="muted">${LINKS_EXPORT_HINT}</p>`}</article>\n`;
}

function renderPageDetail(audit: Audit, page: AuditedPage): Markup {
  const { reason, evidence, record, access } = page;
  const target =
    reason === 'redirect' ? evidence.redirect!.targetUrl : reason === 'canonicalised' && evidence.canonical!.url;
  if (target) return markup`→ ${renderUrl(audit, target)}`;
  if (reason === 'robots-blocked' && access.line > 0) return markup`Line ${access.line} of robots.txt`;
  return markup`<bdi>${listCauseSources(page).join(' and ') || (record?.html?.title ?? '')}</bdi>`;
}

export function renderPageTables(audit: Audit): Markup[] {
  const graph = getLinkGraph(audit);
  const hasClicks = hasImportedClicks(audit);
  const headerCells = markup`<th>URL</th><th>Title or cause</th>${['Status', 'Depth', 'Inlinks', ...(hasClicks ? ['Clicks'] : [])].map((name) => markup`<th class="number">${name}</th>`)}`;
  const renderPageRow = (page: AuditedPage): Markup => {
    const numbers = [page.record?.status ?? null, page.depth, graph.countInlinks(page.id)];
    if (hasClicks) numbers.push(getPageClicks(audit, page));
    const stateName = getExpectedStateName(audit, page);
    const stateNote = stateName && markup`<div class="muted">In Search Console: ${stateName}</div>`;
    const cells = numbers.map((number) => markup`<td class="number">${number}</td>`);
    return markup`<tr><td>${renderUrl(audit, page.url)}</td><td>${renderPageDetail(audit, page)}${stateNote}</td>${cells}</tr>\n`;
  };
  return getOutcomeGroups(audit).map(({ label, pages }) =>
    renderCollapsibleTable(
      markup`<span class="tag ${getStatusLevel(pages[0]!)}">${label}</span> · ${formatCount(pages.length, 'URL')}`,
      headerCells,
      pages.map(renderPageRow),
    ),
  );
}
