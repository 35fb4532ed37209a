import type { Audit } from '../../audit/audit.ts';
import { groupFindingsByCause } from '../../findings/cause-groups.ts';
import type { Finding } from '../../findings/finding.ts';
import type { AppliedMute } from '../../findings/mutes.ts';
import { explainVerdict } from '../../presentation/explain-verdict.ts';
import { describeMuteScope, MUTES_TITLE } from '../../presentation/mute-messages.ts';
import { formatOutcomeCounts, summarizeOutcomes } from '../../presentation/outcome-summary.ts';
import { describeSiteHealth, isActionable } from '../../presentation/overview-messages.ts';
import { describeRenderCoverage } from '../../presentation/render-coverage.ts';
import { formatCount } from '../../text/text-format.ts';
import { getHost } from '../../url/http-url.ts';
import { getExportWarnings } from './caveats.ts';
import { renderSearchConsoleSection } from './html-search-console.ts';
import {
  renderFindingArticle,
  renderFixList,
  renderOverview,
  renderPageTables,
  renderProbedForms,
  renderSiteChecks,
} from './html-sections.ts';
import { HTML_STYLE } from './html-style.ts';
import { markup, type Markup } from './markup.ts';

/** Returns a Content Security Policy that allows only the report's inline stylesheet. */
async function buildContentSecurityPolicy(): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(HTML_STYLE)));
  return `default-src 'none'; style-src 'sha256-${digest.toBase64()}'; base-uri 'none'; form-action 'none'`;
}

function formatCrawlSummary({ site, bot }: Audit): string {
  const { scope, excludePatterns, maxDepth } = site.settings;
  const lastFetchedAt = site.pages.values().reduce((latest, { fetchedAt }) => Math.max(latest, fetchedAt), 0);
  return [
    `For ${bot.name}`,
    `${formatCount(site.pages.size, 'page')} fetched`,
    ...(lastFetchedAt > 0 ? [`${new Date(lastFetchedAt).toISOString().slice(0, 16).replace('T', ' ')} UTC`] : []),
    `scope: ${scope}`,
    ...(maxDepth === null ? [] : [`at most ${formatCount(maxDepth, 'click')} deep`]),
    ...(excludePatterns.length > 0 ? [`without ${excludePatterns.join(', ')}`] : []),
  ].join(' · ');
}

const renderMuteList = (mutes: AppliedMute[]): Markup => markup`<h3 id="muted">${MUTES_TITLE}</h3>
<ul>${mutes.map((mute) => markup`<li>${mute.title ?? mute.id}: ${describeMuteScope(mute)}</li>\n`)}</ul>\n`;

/** Renders the report as one self-contained HTML file that has no scripts and makes no requests. */
export async function renderHtmlReport(audit: Audit, findings: Finding[], mutes: AppliedMute[] = []): Promise<string> {
  const { start, pages, omittedUrlCount, externalUrls } = audit;
  const groups = groupFindingsByCause(audit, findings);
  const { headline, fix } = explainVerdict(audit, start);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ source: await buildContentSecurityPolicy() }}">
<meta http-equiv="X-DNS-Prefetch-Control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex, nofollow">
<meta name="viewport" content="width=device-width">
<title>${getHost(start.url)} · Crawlsight report</title>
<style>${{ source: HTML_STYLE }}</style>
</head>
<body>
<header>
<h1>${start.url}</h1>
<p class="muted">${formatCrawlSummary(audit)}</p>
<nav><a href="#overview">Overview</a> <a href="#findings">Findings</a> <a href="#pages">Pages</a></nav>
</header>
<main>
${getExportWarnings(audit).map((caveat) => markup`<p class="caveat warning"><strong>${caveat}</strong></p>\n`)}
<h2 id="overview">Overview</h2>
<p class="lead"><strong>${describeSiteHealth(audit, groups, mutes).headline}</strong></p>
<p>${formatCount(pages.length, 'URL')}: ${formatOutcomeCounts(summarizeOutcomes(audit))}.</p>
${start.index !== 'yes' && markup`<p><strong>Start page:</strong> ${headline} ${fix}</p>`}
<p>${describeRenderCoverage(audit)}</p>
${renderFixList(audit, groups.filter(isActionable))}${renderOverview(audit)}
<p class="muted">${externalUrls.length > 0 && `Links lead to ${formatCount(externalUrls.length, 'URL')} out of scope, not crawled.`}
${omittedUrlCount > 0 && `Seen but not listed: ${formatCount(omittedUrlCount, 'URL')}.`}</p>
<h2 id="findings">Findings</h2>
${findings.length > 0 ? findings.map((finding) => renderFindingArticle(audit, finding)) : markup`<p>None in the pages that were fetched${mutes.length > 0 && ', apart from those that are muted'}.</p>`}
${mutes.length > 0 && renderMuteList(mutes)}${renderSearchConsoleSection(audit)}${renderSiteChecks(audit)}${renderProbedForms(audit)}<h2 id="pages">Pages</h2>
${renderPageTables(audit)}
</main>
<footer class="muted">Made by Crawlsight. It shows what can be indexed, not what is.</footer>
</body>
</html>
`.source;
}
