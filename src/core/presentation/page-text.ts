import { getAiAccess } from '../audit/ai-access.ts';
import type { Audit, AuditedPage } from '../audit/audit.ts';
import { getVerdictsForAllBots } from '../audit/bot-verdicts.ts';
import { evaluatePageLinks, formatLinkCounts, groupLinks } from '../audit/page-links.ts';
import { getRedirectChain } from '../audit/redirect-chain.ts';
import { getSiteForms } from '../audit/site-forms.ts';
import { getUsageDeclarations } from '../audit/usage-declarations.ts';
import { RENDERING_TITLE, type RenderingDescription } from '../compare/rendering/rendering-tables.ts';
import type { Finding } from '../findings/finding.ts';
import { describeAbsentSitemap, describeSitemapError } from '../findings/sitemap-messages.ts';
import { getSitemapAvailability } from '../model/sitemap-availability.ts';
import { getSitemapNodes, getSitemapUrls } from '../model/sitemap-membership.ts';
import { formatSection, indentLines, truncateLines } from '../text/text-blocks.ts';
import { collapseToSingleLine, formatCount } from '../text/text-format.ts';
import { getOrigin } from '../url/http-url.ts';
import { isSameUrl } from '../url/url-identity.ts';
import {
  DECLARATIONS_CAVEAT,
  describeDeclaration,
  formatAiAccessDetails,
  formatAiAccessSummary,
} from './ai-access-messages.ts';
import { explainVerdict } from './explain-verdict.ts';
import { formatFindingLines } from './finding-lines.ts';
import { ANSWER_LABELS, getPageLabel } from './labels.ts';
import { getResourceProblems, RESOURCE_PROBLEMS_TITLE } from './resource-problems.ts';

const MAX_LISTED_LINKS = 10;

/** Returns a message that states whether a sitemap lists the page, or why that is unknown. */
export function describeSitemapState({ site }: Audit, { url, inSitemap }: AuditedPage): string {
  if (inSitemap) return `Listed in ${getSitemapUrls(site).get(url)}`;
  const nodes = getSitemapNodes(site, getOrigin(url));
  if (inSitemap === false)
    return `Not listed in the site’s ${nodes.length === 1 ? 'sitemap' : `${nodes.length} sitemap files`}.`;
  const sitemapRecords = nodes.flatMap(({ record }) => record ?? []);
  if (sitemapRecords.length === 0) return 'Unknown: no sitemap has been read.';
  const failedRecord = sitemapRecords.find(({ contents }) => !contents?.format || !contents.isComplete);
  if (!failedRecord)
    return `Unknown: not in the first ${sitemapRecords.length} of ${formatCount(nodes.length, 'sitemap file')}.`;
  if (getSitemapAvailability(nodes[0]!) === 'absent') return `No sitemap found: ${describeAbsentSitemap(failedRecord)}`;
  return `Unknown: ${failedRecord.url} could not be read${failedRecord.contents?.format ? ' in full' : ''} (${describeSitemapError(failedRecord)}).`;
}

const formatPageState = (page: AuditedPage): string =>
  `${page.url} - ${page.record?.status ? `${page.record.status}, ` : ''}${getPageLabel(page)}`;

function formatRedirectLines(audit: Audit, page: AuditedPage): string[] {
  if (page.reason !== 'redirect') return [];
  const { pages, end } = getRedirectChain(audit, page);
  const finalPage = pages.at(-1)!;
  if (end === 'resolved') return [...pages.map(formatPageState), explainVerdict(audit, finalPage).headline];
  const nextUrl = finalPage.evidence.redirect!.targetUrl;
  return [
    ...pages.map(formatPageState),
    ...(nextUrl ? [`${nextUrl} - ${end === 'loop' ? 'again' : 'not requested'}`] : []),
  ];
}

function formatCanonicalLines(audit: Audit, { url, evidence: { canonical, canonicals } }: AuditedPage): string[] {
  if (!canonical) {
    return canonicals.length > 0 ? ['These conflict, so none counts:', ...canonicals.map(({ source }) => source)] : [];
  }
  if (isSameUrl(canonical.url, url)) return ['Self-referencing canonical.'];
  const target = audit.findPageByUrl(canonical.url);
  return [target ? formatPageState(target) : canonical.url];
}

function formatLinkLines(audit: Audit, page: AuditedPage): string[] {
  const links = evaluatePageLinks(audit, page);
  if (links.length === 0) return [];
  const groups = groupLinks(links);
  const unfollowedLines = groups.notFollowed.map(({ url, note }) => `${url} - ${note}`);
  const countSummary = formatLinkCounts(groups, 'not followed') + (unfollowedLines.length > 0 ? ':' : '.');
  return [countSummary, ...truncateLines(unfollowedLines, MAX_LISTED_LINKS)];
}

function formatAiAccessLines(audit: Audit, page: AuditedPage): string[] {
  const access = getAiAccess(getVerdictsForAllBots(audit, page));
  const declarationLines = getUsageDeclarations(page)
    .map(describeDeclaration)
    .flatMap(({ text, quotes }) => [...indentLines([text]), ...indentLines(quotes, 4)]);
  return [
    '',
    `AI access: ${formatAiAccessSummary(access)}`,
    ...indentLines(formatAiAccessDetails(access)),
    ...declarationLines,
    ...indentLines(declarationLines.length > 0 ? [DECLARATIONS_CAVEAT] : []),
  ];
}

function formatRenderingLines({ summary, tables }: RenderingDescription): string[] {
  if (tables.length === 0) return indentLines([`${summary}.`]);
  return tables.flatMap(({ caption, columns, rows, linkLists, impact }) => [
    ...indentLines([`${caption} (${columns.before} → ${columns.after}):`]),
    ...indentLines(
      rows.map(({ signal, before, after }) => `${signal}: ${before} → ${after}`),
      4,
    ),
    ...linkLists.flatMap(({ title, urls }) => [
      ...indentLines([`${title}:`], 4),
      ...indentLines(truncateLines(urls, MAX_LISTED_LINKS), 6),
    ]),
    ...indentLines([impact], 4),
  ]);
}

function formatResourceLines(audit: Audit, page: AuditedPage): string[] {
  const lines = getResourceProblems(audit, page).map(
    ({ url, clause, robotsLine }) => `${url} ${clause}${robotsLine ? ` (${robotsLine})` : ''}`,
  );
  return truncateLines(lines, MAX_LISTED_LINKS);
}

/** Formats the complete page check as plain text. `caveats` are notes on the limitations of the check itself. */
export function formatPageCheckText(
  audit: Audit,
  findings: Finding[],
  caveats: string[] = [],
  rendering: RenderingDescription | null = null,
): string {
  const page = audit.start;
  const explanation = explainVerdict(audit, page);
  const { headline, fix, searchConsole, notes } = explanation;
  const answerLines = (['Crawl', 'Index', 'Follow'] as const).flatMap((question) => {
    const key = question.toLowerCase() as Lowercase<typeof question>;
    const { text, quotes } = explanation[key];
    return [
      `${question.padEnd(8)}${ANSWER_LABELS[page[key]].padEnd(9)}${collapseToSingleLine(text)}`,
      ...indentLines(quotes, 19),
    ];
  });
  const formLines = getSiteForms(audit)
    .filter(({ pageUrls }) => pageUrls.includes(page.url))
    .map((form) => `${form.action} - ${form.explanation}`);
  return [
    page.url,
    collapseToSingleLine(headline),
    ...(fix ? [fix] : []),
    '',
    ...answerLines,
    ...formatSection('Search Console', indentLines(searchConsole ? [searchConsole] : [])),
    ...formatSection('Notes', indentLines([...notes, ...caveats])),
    ...formatAiAccessLines(audit, page),
    ...formatSection(RENDERING_TITLE, rendering ? formatRenderingLines(rendering) : []),
    ...formatSection(RESOURCE_PROBLEMS_TITLE, indentLines(formatResourceLines(audit, page))),
    ...formatSection('Redirects', indentLines(formatRedirectLines(audit, page))),
    ...formatSection('Canonical', indentLines(formatCanonicalLines(audit, page))),
    ...formatSection('Sitemap', indentLines([describeSitemapState(audit, page)])),
    ...formatSection('Links', indentLines(formatLinkLines(audit, page))),
    ...formatSection('Forms', indentLines(formLines)),
    ...formatSection('Findings', formatFindingLines(audit, findings)),
  ].join('\n');
}
