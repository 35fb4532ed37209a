import { getAlternatesByPage } from '../audit/alternates.ts';
import type { Audit } from '../audit/audit.ts';
import { estimateProseOverlap } from '../audit/prose-overlap.ts';
import {
  type AuditedSiteCheck,
  getAuditedSiteChecks,
  hasExternalReturnLink,
  isConclusiveExternalVerdict,
  isNotFound,
} from '../audit/site-check-verdicts.ts';
import { describeFailure, isClientSideFailure } from '../http/request-failure.ts';
import { hasChangedSignals } from '../model/rendered-page.ts';
import { isExternalTargetCheck, type SiteCheckKind, type SiteCheckRecord } from '../model/site-check-record.ts';
import { isRenderMissing } from '../verdict/render-state.ts';
import type { Verdict } from '../verdict/verdict.ts';
import type { FindingInstance } from './finding.ts';
import { describeNonIndexableReason } from './non-indexable.ts';
import { isHomePage } from './redirect-purpose.ts';
import { isSignInPage, isSignInUrl } from './sign-in-page.ts';

export interface SiteCheckResult {
  kind: SiteCheckKind;
  url: string;
  outcome: 'passed' | 'failed' | 'no-response' | 'unknown';
  detail: string;
}

type Evaluation = [outcome: SiteCheckResult['outcome'], detail: string];

/** A variant with at least this share of its prose in the original is the same page. */
const MIN_DUPLICATE_OVERLAP = 0.85;

const SKIP_MESSAGES: Record<NonNullable<SiteCheckRecord['skipReason']>, string> = {
  production: 'Not requested: it is on the production host.',
  restricted: 'Not requested: it is excluded, looks like an action URL, or is disallowed for Crawlsight.',
  'long-wait': 'Not requested: its server asks for a long delay.',
};

/** Returns the evaluation of a verdict that holds no response of the site, or null if it holds one. */
function evaluateUnobserved({ reason, record, policy, access }: Verdict): Evaluation | null {
  if (reason === 'robots-blocked') return ['unknown', `It is blocked by robots.txt, line ${access.line}.`];
  if (reason === 'challenged') return ['unknown', 'A firewall or rate limit responded.'];
  if (reason === 'needs-rendering') return ['unknown', 'The result depends on JavaScript that was not run.'];
  const failure = record ? record.failure : policy.record?.failure;
  if (failure?.kind === 'private-address') return ['unknown', 'Not requested: it is on a private address.'];
  if (failure && isClientSideFailure(failure)) return ['unknown', `Not observed: ${describeFailure(failure)}.`];
  if (failure)
    return [
      'no-response',
      `${record ? 'The request' : 'The request for robots.txt'} failed: ${describeFailure(failure)}.`,
    ];
  if (reason === 'robots-unreachable') return ['unknown', `Its robots.txt returns ${policy.record?.status}.`];
  if (reason === 'control-only') return ['unknown', 'This token only states a preference.'];
  return record ? null : ['unknown', 'Not requested under the rules of this crawl.'];
}

function evaluateMissingPage({ verdicts }: AuditedSiteCheck): Evaluation {
  const page = verdicts.at(-1)!;
  const isRedirected = verdicts.length > 1;
  const subject = isRedirected
    ? `It redirects to ${isHomePage(page) ? 'the home page, ' : ''}${page.url}, which`
    : 'It';
  const statusClause = `${subject} returns ${page.record!.status}`;
  if (isNotFound(page)) return ['passed', `${statusClause}.`];
  if (page.reason === 'noindex') return ['passed', `${statusClause} with a noindex.`];
  if (page.reason === 'redirect')
    return ['unknown', `${subject} ${describeNonIndexableReason(page)}, which was not requested.`];
  if (isRedirected && (isSignInUrl(page.url) || isSignInPage(page, true)))
    return ['unknown', `${subject} is a sign-in page.`];
  if (page.reason === 'client-error' || page.reason === 'server-error')
    return ['unknown', `${statusClause}, not 404 or 410.`];
  return [
    'failed',
    `This URL cannot exist. ${statusClause}${page.renderState === 'rendered' ? ', and has no noindex after rendering' : ''}.`,
  ];
}

function evaluateVariant(audit: Audit, { sourceUrl, verdicts: [page] }: AuditedSiteCheck): Evaluation {
  if (page.index === 'no' || page.reason === 'soft-404') return ['passed', `It ${describeNonIndexableReason(page)}`];
  const sourcePage = audit.findPageByUrl(sourceUrl);
  const [html, sourceHtml] = [page.record!.html, sourcePage?.record?.html];
  if (page.reason !== 'indexable' || !html) return ['unknown', `It returns ${page.record!.status}, but no HTML page.`];
  if (sourcePage?.reason !== 'indexable' || !sourceHtml)
    return ['unknown', `It is indexable, and ${sourceUrl} is not.`];
  if (isRenderMissing(page.renderState) && hasChangedSignals(sourcePage.rawRecord!))
    return ['unknown', 'Its canonical may be set by JavaScript that was not run.'];
  const isDuplicate =
    html.textHash === sourceHtml.textHash ||
    (html.title === sourceHtml.title && (estimateProseOverlap(html, sourceHtml) ?? 0) >= MIN_DUPLICATE_OVERLAP);
  return isDuplicate
    ? ['failed', `It has the content of ${sourceUrl}, and neither redirects to it nor names it as its canonical.`]
    : ['passed', `Its content differs from that of ${sourceUrl}`];
}

function evaluateExternalTarget(audit: Audit, { kind, sourceUrl, verdicts: [page] }: AuditedSiteCheck): Evaluation {
  if (!isConclusiveExternalVerdict(page))
    return ['unknown', `It returns ${page.record!.status}, which does not show whether it is indexable.`];
  if (page.index === 'no')
    return [
      isAllowedXDefault(audit, kind, sourceUrl, page) ? 'passed' : 'failed',
      `It ${describeNonIndexableReason(page)}`,
    ];
  if (kind === 'canonical-target') return ['passed', 'It is indexable.'];
  const hasReturnLink = hasExternalReturnLink(audit, page, sourceUrl);
  if (hasReturnLink === null)
    return ['unknown', 'It is indexable. Its return link may be in a sitemap, which was not read.'];
  return hasReturnLink
    ? ['passed', 'It is indexable, and has a return link.']
    : ['failed', `It has no return link to ${sourceUrl}`];
}

/** Google allows x-default to be a page that redirects by language. */
const isAllowedXDefault = (audit: Audit, kind: SiteCheckKind, sourceUrl: string, { url, reason }: Verdict): boolean =>
  kind === 'hreflang-target' && reason === 'redirect' && getAlternatesByPage(audit).get(sourceUrl)?.get(url) === true;

function evaluateSiteCheck(audit: Audit, check: AuditedSiteCheck): Evaluation {
  const page = check.verdicts.at(-1)!;
  const isExternalTarget = isExternalTargetCheck(check);
  if (isExternalTarget && page.reason === 'robots-blocked') return evaluateExternalTarget(audit, check);
  if (check.skipReason) return ['unknown', SKIP_MESSAGES[check.skipReason]];
  const unobserved = evaluateUnobserved(page);
  if (unobserved) return unobserved;
  if (isExternalTarget) return evaluateExternalTarget(audit, check);
  return check.kind === 'missing-page' ? evaluateMissingPage(check) : evaluateVariant(audit, check);
}

/** Returns the result of each stored site check for the bot of `audit`. */
export const getSiteCheckResults = (audit: Audit): SiteCheckResult[] =>
  getAuditedSiteChecks(audit).map((check) => {
    const [outcome, detail] = evaluateSiteCheck(audit, check);
    return { kind: check.kind, url: check.url, outcome, detail };
  });

export const collectFailedSiteChecks = (audit: Audit, ...kinds: SiteCheckKind[]): FindingInstance[] =>
  getSiteCheckResults(audit).flatMap(({ kind, url, outcome, detail }) =>
    outcome === 'failed' && kinds.includes(kind) ? { url, detail } : [],
  );
