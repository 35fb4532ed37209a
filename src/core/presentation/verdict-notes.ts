import type { Audit, AuditedPage } from '../audit/audit.ts';
import { isRedirect, isSuccess } from '../http/status-codes.ts';
import { getRobotsFile } from '../model/robots-record.ts';
import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { getRuleSet } from '../parsers/robots/rule-set.ts';
import { formatCount } from '../text/text-format.ts';
import { getIgnoredSources } from '../verdict/directives.ts';
import { isPasswordField } from '../verdict/forms/personal-fields.ts';
import { getCanonicals, isIgnoredForHost } from '../verdict/redirects-and-canonicals.ts';
import { describeRenderingGap } from './rendering-messages.ts';
import { isReadInHead } from '../verdict/head-position.ts';

const hasPasswordForm = ({ forms }: HtmlRecord): boolean => forms.some(({ fields }) => fields.some(isPasswordField));

export function describeTabMismatch(
  { site: { tabSnapshot }, bot }: Audit,
  { url, record, evidence }: AuditedPage,
): string | null {
  const mismatchClause = 'You see another page than a crawler gets, perhaps because you are signed in';
  if (evidence.tabEvidence.userOnlyTags.length > 0) {
    return `${mismatchClause}. Only your copy has ${evidence.tabEvidence.userOnlyTags.join(' and ')}, so that does not count for ${bot.name}.`;
  }
  if (tabSnapshot?.url !== url || !record || evidence.challenge) return null;
  if (record.html && hasPasswordForm(record.html) && !hasPasswordForm(tabSnapshot.renderedDom.record)) {
    return `${mismatchClause}: a request without cookies gets a page that asks for a password, and the verdict is on that page.`;
  }
  if (!isRedirect(record.status) && ![401, 404, 410].includes(record.status!)) return null;
  if (tabSnapshot.isClientNavigated) {
    return `A script brought your tab to this URL without loading it. A crawler requests it directly, and gets ${record.status}.`;
  }
  return isSuccess(tabSnapshot.status)
    ? `${mismatchClause}: your tab got ${tabSnapshot.status}, and a request without cookies got ${record.status}.`
    : null;
}

function describeLibraryMismatch({ bot }: Audit, { url, policy, access }: AuditedPage): string | null {
  if (policy.state !== 'read' || access.answer === 'unknown') return null;
  const { isAllowed, line } = getRuleSet(getRobotsFile(policy.record!), {
    tokens: bot.tokens,
    dialect: 'library',
  }).evaluateUrl(url);
  if (isAllowed === null || isAllowed === (access.answer === 'yes')) return null;
  const libraryResult = `${isAllowed ? 'allowed' : 'blocked'}${line > 0 ? ` (line ${line})` : ''}`;
  return `robots-parser, which Lighthouse and Crawlee use, would read these rules otherwise and call this URL ${libraryResult}.`;
}

function describeRobotsNoncompliance({ bot }: Audit, { crawl }: AuditedPage): string | null {
  if (crawl !== 'no' || bot.obeysRobots === 'yes') return null;
  const complianceClause = bot.obeysRobots === 'no' ? 'does not obey' : 'may not obey';
  return `${bot.name} ${complianceClause} robots.txt. Only a block at the server is sure to keep it out.`;
}

function describeNoindexText({ bot }: Audit, { record, index }: AuditedPage): string | null {
  const hiddenLength = record?.html?.noindexLength ?? 0;
  if (!bot.hidesNoindexText || hiddenLength === 0 || index === 'no') return null;
  return `${bot.name} leaves the text inside <noindex> out of its index: ${formatCount(hiddenLength, 'character')} on this page.`;
}

function describeIgnoredCanonical({ bot }: Audit, { url, record }: AuditedPage): string | null {
  const ignoredCanonical =
    record && getCanonicals(record, bot).find((canonical) => isIgnoredForHost(canonical, url, bot));
  return ignoredCanonical
    ? `${bot.name} is assumed to ignore a canonical on another host: ${ignoredCanonical.source}`
    : null;
}

function describeStreamedMetadata({ bot, view }: Audit, { record }: AuditedPage): string | null {
  const html = record?.html;
  const tags = html ? [...html.canonicals, ...html.alternates] : [];
  return tags.some((tag) => !tag.inHead && isReadInHead(tag, html!, view.evaluationBot))
    ? `Next.js streamed this page’s metadata into the body for Crawlsight. ${bot.name} is assumed to get it in the head, as it does unless htmlLimitedBots was changed. Send its User-Agent to confirm.`
    : null;
}

function describeIgnoredDirectives({ bot }: Audit, { evidence }: AuditedPage): string | null {
  const sources = getIgnoredSources(evidence.signals);
  return sources.length > 0
    ? `This run ignores the noindex or nofollow in ${sources.join(' and ')}, which the start page has too. ${bot.name} would not ignore it.`
    : null;
}

/** Returns notes that explain why the verdict of `page` may differ from the user's tab or from another tool. */
export const getVerdictNotes = (audit: Audit, page: AuditedPage): string[] =>
  [
    describeTabMismatch,
    describeIgnoredDirectives,
    describeRenderingGap,
    describeLibraryMismatch,
    describeRobotsNoncompliance,
    describeNoindexText,
    describeIgnoredCanonical,
    describeStreamedMetadata,
  ].flatMap((getNote) => getNote(audit, page) ?? []);
