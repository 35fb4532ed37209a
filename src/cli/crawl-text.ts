import type { Audit, AuditedPage } from '../core/audit/audit.ts';
import { groupExternalUrlsByDomain } from '../core/audit/external-domains.ts';
import { getProbeSummaries } from '../core/audit/probe-summaries.ts';
import { getRenderCoverage } from '../core/audit/render-coverage.ts';
import { getSiteForms } from '../core/audit/site-forms.ts';
import type { Finding } from '../core/findings/finding.ts';
import { getSiteCheckResults } from '../core/findings/site-check-results.ts';
import { getInlinkSources } from '../core/formats/exports/inlink-sources.ts';
import { getFailedPageIds } from '../core/model/failed-pages.ts';
import { getFormKey } from '../core/parsers/forms/form-key.ts';
import { explainVerdict } from '../core/presentation/explain-verdict.ts';
import { formatFindingLines } from '../core/presentation/finding-lines.ts';
import {
  describeFormContribution,
  describeInputs,
  describeProbe,
  LINK_ADVICE,
} from '../core/presentation/form-messages.ts';
import { formatOutcomeCounts, type PageGroup, summarizeOutcomes } from '../core/presentation/outcome-summary.ts';
import { describeRenderCoverage } from '../core/presentation/render-coverage.ts';
import { describeFailedPages, describeIncompleteReasons } from '../core/presentation/run-status.ts';
import {
  describeOmittedSiteChecks,
  SITE_CHECK_LABELS,
  SITE_CHECK_OUTCOME_STYLES,
} from '../core/presentation/site-check-messages.ts';
import { describeStartError } from '../core/presentation/start-error.ts';
import { formatSection, indentLines, truncateLines } from '../core/text/text-blocks.ts';
import { formatCount, shortenUrl } from '../core/text/text-format.ts';
import { formatDomain } from '../core/url/domain-format.ts';
import { formatSearchConsoleLines } from './search-console-text.ts';

const MAX_SHOWN_URLS = 10;
const RENDER_HINT = 'To render the rest, crawl with --render always.';
const REFETCH_HINT = 'To refetch, crawl again; with --since and a --save-run file, failed pages go first.';

const formatSiteCheckLines = (audit: Audit): string[] => [
  ...getSiteCheckResults(audit).flatMap(({ kind, url, outcome, detail }) => [
    ...indentLines([`${SITE_CHECK_OUTCOME_STYLES[outcome][0]}: ${SITE_CHECK_LABELS[kind]}, ${url}`]),
    ...indentLines([detail], 4),
  ]),
  ...indentLines(describeOmittedSiteChecks(audit)),
];

function formatExternalSection(audit: Audit, suffix: string): string[] {
  const title = audit.site.settings.scope === 'folder' ? 'Out of scope' : 'External links';
  const domains = groupExternalUrlsByDomain(audit, suffix).map(
    ({ domain, urls }) => `${formatDomain(domain)} (${formatCount(urls.length, 'URL')})`,
  );
  if (suffix === '') return formatSection(`${title}, not crawled`, indentLines(truncateLines(domains, MAX_SHOWN_URLS)));
  return formatSection(
    `${title} ending in ${suffix}, not crawled`,
    indentLines(domains.length > 0 ? domains : ['None']),
  );
}

/** Appends the linking pages to each instance of an error finding, because the fix is often on those pages. */
function appendLinkSources(audit: Audit, finding: Finding): Finding {
  if (finding.severity !== 'error') return finding;
  const instances = finding.instances.map((instance) => {
    const { urls, omittedCount } = getInlinkSources(audit, instance.url);
    if (urls.length === 0) return instance;
    const sources = urls.map((url) => shortenUrl(url, instance.url)).join(', ');
    return {
      ...instance,
      detail: `${instance.detail.replace(/(?<![.!?])$/, '.')} Linked from ${sources}${omittedCount > 0 ? ` and ${omittedCount} more` : ''}`,
    };
  });
  return { ...finding, instances };
}

/**
 * Formats a short text report of a crawl. `stopMessage` states why it ended, and `suffix` filters the external domains.
 */
export function formatCrawlReport(audit: Audit, findings: Finding[], stopMessage: string, suffix: string): string {
  const [indexed, ...otherSummaries] = summarizeOutcomes(audit);
  const followed = audit.pages.filter(({ follow }) => follow === 'yes');
  const { start, bot, view, omittedUrlCount, externalUrls, isCrawlComplete } = audit;
  const formatShortUrl = (url: string): string => shortenUrl(url, view.resolvedStartUrl);
  const formatPageUrls = (pages: AuditedPage[]): string[] =>
    truncateLines(
      pages.map(({ url }) => formatShortUrl(url)),
      MAX_SHOWN_URLS,
    );
  const formatGroups = (groups: PageGroup[]): string[] =>
    groups.flatMap(({ label, pages }) => [`  ${label} (${pages.length})`, ...indentLines(formatPageUrls(pages), 4)]);
  const forms = getSiteForms(audit).map(({ form, action, explanation }) => {
    const probe = getProbeSummaries(audit).get(getFormKey(form));
    const probeLines = probe
      ? [
          describeProbe(probe),
          ...describeInputs(probe),
          ...truncateLines(probe.pages.map(formatShortUrl), MAX_SHOWN_URLS),
        ]
      : [];
    return {
      isProbed: Boolean(probe),
      lines: [...indentLines([`${formatShortUrl(action)} - ${explanation}`]), ...indentLines(probeLines, 4)],
    };
  });
  const formLines = [
    ...forms.filter(({ isProbed }) => isProbed).flatMap(({ lines }) => lines),
    ...indentLines(
      truncateLines(
        // Deduplicate, because forms that differ only in hidden fields produce the same line.
        [...new Set(forms.filter(({ isProbed }) => !isProbed).flatMap(({ lines }) => lines))],
        MAX_SHOWN_URLS,
      ),
    ),
  ];
  const failedCount = getFailedPageIds(audit.site).length;
  const startError = describeStartError(audit);
  const formShare = describeFormContribution(audit);
  const { headline, fix } = explainVerdict(audit, start);
  return [
    start.url,
    `${bot.name} can index ${formatCount(indexed.pages.length, 'page')}; ${formatOutcomeCounts(otherSummaries)}.`,
    isCrawlComplete ? stopMessage : `${stopMessage} ${describeIncompleteReasons(audit.incompleteReasons)}`,
    ...(startError ? [startError] : []),
    `Links are followed from ${formatCount(followed.length, 'page')}, and lead to ${formatCount(externalUrls.length, 'URL')} out of scope.`,
    ...(omittedUrlCount > 0 ? [`Seen but not listed: ${formatCount(omittedUrlCount, 'URL')}.`] : []),
    ...(formShare ? [formShare, LINK_ADVICE] : []),
    ...(failedCount > 0 ? [`${describeFailedPages(failedCount)} ${REFETCH_HINT}`] : []),
    describeRenderCoverage(audit),
    ...(audit.site.settings.render !== 'always' && getRenderCoverage(audit).unrenderedPages.length > 0
      ? [RENDER_HINT]
      : []),
    '--json lists every URL.',
    ...formatSection('Start page', indentLines(start.index === 'yes' ? [] : [`${headline} ${fix ?? ''}`])),
    ...formatSection(indexed.label, indentLines(formatPageUrls(indexed.pages))),
    ...otherSummaries.flatMap(({ label, causes }) => formatSection(label, formatGroups(causes))),
    ...formatExternalSection(audit, suffix),
    ...formatSection('Forms', formLines),
    ...formatSection('Site checks', formatSiteCheckLines(audit)),
    ...formatSection('Search Console', formatSearchConsoleLines(audit)),
    ...formatSection(
      'Findings',
      formatFindingLines(
        audit,
        findings.map((finding) => appendLinkSources(audit, finding)),
      ),
    ),
  ].join('\n');
}
