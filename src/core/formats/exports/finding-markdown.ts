import type { Audit } from '../../audit/audit.ts';
import { comparePage } from '../../audit/search-console/comparison.ts';
import { getExpectedStateName } from '../../audit/search-console/expected-state.ts';
import { formatClicksAtRisk } from '../../findings/clicks-at-risk.ts';
import { type Finding, getFindingTitle } from '../../findings/finding.ts';
import {
  hasLinkingPages,
  type LinkingPageList,
  LINKS_EXPORT_HINT,
  listLinkingPages,
} from '../../findings/linking-pages.ts';
import type { AppliedMute } from '../../findings/mutes.ts';
import { formatAnchorTexts } from '../../presentation/anchor-messages.ts';
import { describeMuteScope, MUTES_TITLE } from '../../presentation/mute-messages.ts';
import { describeRenderCoverage } from '../../presentation/render-coverage.ts';
import { describeRobotsProof } from '../../presentation/robots-proof-messages.ts';
import { describeGoogleData, summarizeSearchConsole } from '../../presentation/search-console-messages.ts';
import { collapseToSingleLine, formatCount } from '../../text/text-format.ts';
import { getExportWarnings } from './caveats.ts';

/** Issue trackers limit the length of a ticket. The limit in Jira is 32,767 characters. */
const MAX_INSTANCE_LIST_LENGTH = 28_000;
const MAX_LISTED_INSTANCES = 50;
const MAX_LINKING_PAGE_BUDGET = 1000;

/** Wraps untrusted `text` in a code span, the only construct that disables Markdown syntax, @mentions and autolinks. */
function formatCodeSpan(text: string): string {
  const line = collapseToSingleLine(text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' '));
  const maxBacktickCount = (line.match(/`+/g) ?? []).reduce((maxLength, { length }) => Math.max(maxLength, length), 0);
  const fence = '`'.repeat(maxBacktickCount + 1);
  return maxBacktickCount > 0 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Escapes Markdown syntax in `text`. Crawlsight's own messages contain HTML tags and wildcards. */
const escapeMarkdown = (text: string): string => text.replace(/[\\`*_<[&~]/g, '\\$&');

/** Returns the list items for the Search Console state that the verdict on `url` implies, and for its imported data. */
function formatSearchConsoleItems(audit: Audit, url: string): string[] {
  const page = audit.findPageByUrl(url);
  const stateName = page && getExpectedStateName(audit, page);
  const comparedPage = page && comparePage(audit, page);
  return [
    ...(stateName ? [`  - In Search Console: ${stateName}`] : []),
    ...(comparedPage ? [`  - Google’s data: ${formatCodeSpan(describeGoogleData(comparedPage))}`] : []),
  ];
}

function formatLinkingPages({ pages, omittedCount }: LinkingPageList, isFixedOnLinks: boolean): string[] {
  if (pages.length === 0) return [];
  const omittedLabel = omittedCount > 0 ? `and ${omittedCount} more` : '';
  if (!isFixedOnLinks)
    return [`  - Linked from ${pages.map(({ url }) => formatCodeSpan(url)).join(', ')} ${omittedLabel}`.trimEnd()];
  return [
    `  - Linked from ${formatCount(pages.length + omittedCount, 'page')}:`,
    ...pages.map(({ url, anchorTexts }) =>
      `    - ${formatCodeSpan(url)} ${formatAnchorTexts(anchorTexts, formatCodeSpan)}`.trimEnd(),
    ),
    ...(omittedLabel ? [`    - ${omittedLabel}`] : []),
  ];
}

/** Formats the first instances of `finding`. Halves `budget`, the number of linking pages, until they fit a ticket. */
function formatListItems(audit: Audit, finding: Finding, budget: number): { items: string[]; isTruncated: boolean } {
  const isFixedOnLinks = hasLinkingPages(audit, finding);
  const instances = finding.instances.slice(0, MAX_LISTED_INSTANCES);
  const listsByUrl = listLinkingPages(
    audit,
    instances.map(({ url }) => url),
    isFixedOnLinks ? budget : 0,
  );
  const items = instances.map(({ url, detail }) =>
    [
      `- [ ] ${formatCodeSpan(url)}`,
      `  - ${formatCodeSpan(detail)}`,
      ...formatSearchConsoleItems(audit, url),
      ...formatLinkingPages(listsByUrl.get(url)!, isFixedOnLinks),
    ].join('\n'),
  );
  if (isFixedOnLinks && budget > 0 && items.join('\n').length > MAX_INSTANCE_LIST_LENGTH)
    return formatListItems(audit, finding, Math.floor(budget / 2));
  return { items, isTruncated: isFixedOnLinks && listsByUrl.values().some(({ omittedCount }) => omittedCount > 0) };
}

function formatInstanceList(audit: Audit, finding: Finding): string[] {
  const { items, isTruncated } = formatListItems(audit, finding, MAX_LINKING_PAGE_BUDGET);
  let remainingLength = MAX_INSTANCE_LIST_LENGTH;
  const listItems = items.filter((text, index) => (remainingLength -= text.length) >= 0 || index === 0);
  const omittedCount = finding.instances.length - listItems.length;
  return [
    listItems.join('\n'),
    ...(omittedCount > 0 ? [`And ${omittedCount} more. The JSON export lists every URL.`] : []),
    ...(isTruncated ? [LINKS_EXPORT_HINT] : []),
  ];
}

/** Formats `finding` as a self-contained Markdown ticket that a developer can resolve without Crawlsight. */
export function formatFindingMarkdown(audit: Audit, finding: Finding): string {
  const { id, severity, why, fix, source, instances, robotsRules = [], robotsProof } = finding;
  const clicksLabel = formatClicksAtRisk(audit, finding);
  const blocks = [
    `# ${escapeMarkdown(getFindingTitle(finding))}`,
    `Found by Crawlsight on ${formatCodeSpan(audit.start.url)} for ${escapeMarkdown(audit.bot.name)}. Severity: ${severity}.${clicksLabel ? ` ${clicksLabel}.` : ''}`,
    escapeMarkdown(describeRenderCoverage(audit)),
    ...getExportWarnings(audit).map((caveat) => `> ${escapeMarkdown(caveat)}`),
    '## Why it matters',
    `${escapeMarkdown(why)} [Documentation](${source})`,
    '## Fix',
    escapeMarkdown(fix),
    // An indented code block has no delimiter that a rule could contain.
    ...(robotsRules.length > 0 ? [robotsRules.map((line) => `    ${line}`).join('\n')] : []),
    ...(robotsProof ? [escapeMarkdown(describeRobotsProof(robotsRules, robotsProof))] : []),
    `## Where (${formatCount(instances.length, 'occurrence')})`,
    ...formatInstanceList(audit, finding),
    '## Done when',
    `A new ${audit.site.settings.mode} no longer reports ${formatCodeSpan(id)}.`,
  ];
  return `${blocks.join('\n\n')}\n`;
}

function formatTickets(audit: Audit, findings: Finding[], hasMutes: boolean): string {
  if (findings.length > 0) return findings.map((finding) => formatFindingMarkdown(audit, finding)).join('\n---\n\n');
  const emptyMessage = `Crawlsight has no ${hasMutes ? 'unmuted ' : ''}findings on ${formatCodeSpan(audit.start.url)} for ${escapeMarkdown(audit.bot.name)}.`;
  const notes = [describeRenderCoverage(audit), ...getExportWarnings(audit)];
  return `${[emptyMessage, ...notes.map(escapeMarkdown)].join(' ')}\n`;
}

function formatMuteList(mutes: AppliedMute[]): string {
  const listItems = mutes.map(
    (mute) =>
      `- ${mute.title ? `${escapeMarkdown(mute.title)} ` : ''}${formatCodeSpan(mute.id)}: ${describeMuteScope(mute, formatCodeSpan)}`,
  );
  return `\n---\n\n# ${MUTES_TITLE}\n\n${listItems.join('\n')}\n`;
}

function formatSearchConsoleSummary(audit: Audit): string {
  const sentences = summarizeSearchConsole(audit).map(escapeMarkdown);
  return sentences.length > 0 ? `\n---\n\n# Search Console\n\n${sentences.join(' ')}\n` : '';
}

export const formatFindingsMarkdown = (audit: Audit, findings: Finding[], mutes: AppliedMute[] = []): string =>
  formatTickets(audit, findings, mutes.length > 0) +
  formatSearchConsoleSummary(audit) +
  (mutes.length > 0 ? formatMuteList(mutes) : '');
