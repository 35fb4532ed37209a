import type { Audit, AuditedPage } from '../audit/audit.ts';
import { getRedirectChain } from '../audit/redirect-chain.ts';
import { isNotFound, isServerError, isSuccess, MAX_REDIRECTS } from '../http/status-codes.ts';
import { formatInlineUrl } from '../text/text-format.ts';
import { isSameUrl } from '../url/url-identity.ts';
import type { DirectiveSignal, UncertaintyReason } from '../verdict/directives.ts';
import { hasHeadingAndProse } from '../verdict/empty-body.ts';
import { evaluateDocumentSize } from '../verdict/evaluate-page.ts';
import { getSources } from '../verdict/index-causes.ts';
import { getPageLabel } from './labels.ts';
import { describeEmptyRendering } from './rendering-messages.ts';
import { joinClauses } from './secondary-causes.ts';
import { createVerdictMessage, type VerdictMessage } from './verdict-message.ts';
import { getNoindexAdvice, getStreamedNotFoundAdvice } from '../findings/platform-fixes.ts';

const SIGNAL_SOURCE_LABELS: Record<DirectiveSignal['origin'], string> = {
  header: 'an X-Robots-Tag header',
  tag: 'a meta tag',
  script: 'a tag that a script adds',
};

const PLURAL_SIGNAL_SOURCE_LABELS: Record<DirectiveSignal['origin'], string> = {
  header: 'X-Robots-Tag headers',
  tag: 'meta tags',
  script: 'tags that scripts add',
};

/** Functions that return the clause after "but" for each uncertainty reason. */
export const UNCERTAINTY_CLAUSES: Record<UncertaintyReason, (botName: string) => string> = {
  undocumented: (botName) => `${botName} is not documented to obey it`,
  'joined-headers': () => 'the browser joins repeated header lines, which hides whether it addresses one bot or all',
  'size-limit': (botName) => `it stands just where ${botName} stops reading`,
};

const UNCERTAINTY_FIXES: Record<UncertaintyReason, string> = {
  undocumented: 'To keep this bot out, disallow it in robots.txt.',
  'joined-headers': 'Check with the command line, which sees each header line apart.',
  'size-limit': 'Move the tag to the top of the page.',
};

export function describeRedirectVerdict(audit: Audit, page: AuditedPage): VerdictMessage {
  const { name } = audit.bot;
  const { targetUrl, isPermanent } = page.evidence.redirect!;
  const { end, pages } = getRedirectChain(audit, page);
  if (targetUrl === null || end === 'no-target') {
    return createVerdictMessage(
      `${name} reaches no page: a redirect from this URL names no usable target.`,
      'Send a Location header with an http or https URL.',
    );
  }
  if (end === 'loop') {
    return createVerdictMessage(
      `${name} reaches no page: this URL’s redirects form a loop.`,
      'Make the redirects end at a page, also for a visitor without cookies.',
    );
  }
  if (end === 'too-long') {
    return createVerdictMessage(
      `${name} reaches no page: this URL redirects more than ${MAX_REDIRECTS} times.`,
      'Redirect straight to the last URL.',
    );
  }
  const finalPage = pages.at(-1)!;
  const target = formatInlineUrl(
    end === 'resolved' ? finalPage.url : finalPage.evidence.redirect!.targetUrl!,
    page.url,
  );
  const isScriptRedirect = page.renderState === 'rendered' && isSameUrl(page.record!.rendering!.redirectUrl, targetUrl);
  const redirectClause = `This URL redirects ${isScriptRedirect ? 'by JavaScript' : isPermanent ? 'permanently' : 'temporarily'}`;
  if (end === 'resolved' && finalPage.index === 'no') {
    return createVerdictMessage(
      `${redirectClause} and leads ${name} to ${target}, which is not indexable (${getPageLabel(finalPage)}).`,
      'If this URL should lead to a listed page, fix that page or redirect to another.',
    );
  }
  const headline = `${redirectClause} and leads ${name} to ${target}.`;
  const { tabSnapshot } = audit.site;
  if (tabSnapshot?.url === page.url && isSuccess(tabSnapshot.status)) {
    return createVerdictMessage(headline, 'If this page should be listed, serve it to visitors without cookies too.');
  }
  return createVerdictMessage(
    headline,
    isPermanent ? 'Link to the target directly.' : 'If the move is permanent, use a 301 or 308.',
  );
}

export function describeErrorStatus({ bot }: Audit, { record }: AuditedPage): VerdictMessage {
  const status = record!.status!;
  const createErrorMessage = (statusText: string, fix: string): VerdictMessage =>
    createVerdictMessage(`${bot.name} cannot index this page: it returns ${status} (${statusText}).`, fix);
  if (status === 429)
    return createErrorMessage('too many requests', 'Check that the rate limit lets crawlers through.');
  if (isServerError(status)) return createErrorMessage('server error', 'Look for the cause in the server’s logs.');
  if (isNotFound(status)) {
    return createErrorMessage(
      status === 404 ? 'not found' : 'gone',
      'Restore the page, redirect it, or remove the links to it.',
    );
  }
  const fix = 'If it should be indexed, return 200 to a visitor without cookies or a password.';
  return createErrorMessage(status === 401 ? 'sign-in needed' : status === 403 ? 'forbidden' : 'request refused', fix);
}

/** Describes the headers and tags that contain `signals`, such as "an X-Robots-Tag header and 2 meta tags". */
export function describeSignalSources(signals: DirectiveSignal[]): { sourceLabel: string; sourceCount: number } {
  const counts = [...Map.groupBy(signals, ({ origin }) => origin)].map(([origin, group]) => ({
    origin,
    count: getSources(group).length,
  }));
  return {
    sourceLabel: joinClauses(
      counts.map(({ origin, count }) =>
        count === 1 ? SIGNAL_SOURCE_LABELS[origin] : `${count} ${PLURAL_SIGNAL_SOURCE_LABELS[origin]}`,
      ),
    ),
    sourceCount: counts.reduce((sum, { count }) => sum + count, 0),
  };
}

const describeAllSources = (sourceCount: number): string => (sourceCount === 2 ? 'both' : `all ${sourceCount}`);

function describeRestriction(
  botName: string,
  signals: DirectiveSignal[],
  directiveClause: string,
  remedy: string,
): VerdictMessage {
  const { uncertainty } = signals[0]!;
  const { sourceLabel, sourceCount } = describeSignalSources(signals);
  const cause = `${sourceLabel} ${sourceCount > 1 ? 'each ' : ''}${directiveClause}`;
  return uncertainty
    ? createVerdictMessage(
        `Whether ${botName} can index this page is unknown: ${cause}, but ${UNCERTAINTY_CLAUSES[uncertainty](botName)}.`,
        UNCERTAINTY_FIXES[uncertainty],
      )
    : createVerdictMessage(`${botName} will not index this page: ${cause}.`, `If it should be indexed, ${remedy}.`);
}

function describeNoindexSources({ bot }: Audit, { evidence }: AuditedPage): VerdictMessage {
  const signals = evidence.restrictionSignals.noindex;
  const { sourceCount } = describeSignalSources(signals);
  const names = [...new Set(signals.map(({ name }) => `“${name}”`))].join(' or ');
  if (sourceCount > 1)
    return describeRestriction(
      bot.name,
      signals,
      `say ${names}`,
      `remove it from ${describeAllSources(sourceCount)}: any one is enough to exclude the page`,
    );
  const fixesByOrigin = {
    header: 'remove it from the header',
    tag: 'remove it from the tag',
    script: 'change the script',
  };
  return describeRestriction(bot.name, signals, `says ${names}`, fixesByOrigin[signals[0]!.origin]);
}

export function describeNoindex(audit: Audit, page: AuditedPage): VerdictMessage {
  const notFoundAdvice = getStreamedNotFoundAdvice(page);
  if (notFoundAdvice)
    return createVerdictMessage(
      `This page is a soft 404: it returns ${page.record!.status}, and then streams a not-found page with a noindex.`,
      `Restore the content, or return 404 if the page is gone. ${notFoundAdvice}`,
    );
  const message = describeNoindexSources(audit, page);
  const advice = page.index === 'no' && getNoindexAdvice(audit, page);
  return advice ? { ...message, fix: `${message.fix} ${advice}` } : message;
}

export function describeExpiredVerdict({ bot }: Audit, { evidence }: AuditedPage): VerdictMessage {
  const signals = evidence.restrictionSignals.expired;
  const { sourceCount } = describeSignalSources(signals);
  const [verb, dates] = sourceCount > 1 ? ['give', `${describeAllSources(sourceCount)} dates`] : ['gives', 'the date'];
  return describeRestriction(
    bot.name,
    signals,
    `${verb} an unavailable_after date that has passed`,
    `move or remove ${dates}`,
  );
}

export const describeCanonicalisedVerdict = (_audit: Audit, { url, evidence }: AuditedPage): VerdictMessage =>
  createVerdictMessage(
    `This page asks to be indexed as ${formatInlineUrl(evidence.canonical!.url, url)}.`,
    evidence.canonicals.some((canonicalTag) => isSameUrl(canonicalTag.url, evidence.canonical!.url))
      ? `If it should be indexed under its own URL, make ${getSources(evidence.canonicals).length > 1 ? 'every' : 'the'} canonical name that URL.`
      : 'If it should be indexed under its own URL, narrow the Clean-param line in robots.txt.',
  );

export function describeNoContent(audit: Audit, page: AuditedPage): VerdictMessage {
  const { bot } = audit;
  const { record, evidence } = page;
  const { name, maxDocumentBytes } = bot;
  if (evaluateDocumentSize(record!, bot) !== 'yes') {
    return createVerdictMessage(
      `${name} indexes no document over about ${maxDocumentBytes![0] / 1e6} MB, and this one is larger.`,
      'Split the page, or move inline scripts, styles and data to files.',
    );
  }
  if (page.renderState === 'rendered') return describeEmptyRendering(audit, page);
  if (evidence.emptyBody === 'blank') {
    return createVerdictMessage(
      `${name} gets nothing to index: this URL returns ${record!.status} with an empty page.`,
      'Restore the content, or return 404 or 410 if the page is gone.',
    );
  }
  if (evidence.emptyBody === 'app-shell' && hasHeadingAndProse(record!.html)) {
    return createVerdictMessage(
      `Whether ${name} can index this page is unknown: it runs no JavaScript, and the HTML has only a heading and a few words.`,
      'If scripts add the main content, render it on the server, or prerender it.',
    );
  }
  if (evidence.emptyBody === 'app-shell') {
    return createVerdictMessage(
      `${name} gets nothing to index: it runs no JavaScript, and the HTML is next to empty without it.`,
      'Render the content on the server, or prerender it.',
    );
  }
  if (evidence.emptyBody === 'media-unrecorded') {
    return createVerdictMessage(
      `Whether ${name} can index this page is unknown: it has next to no text, and this older crawl did not record images or frames.`,
      'Crawl again.',
    );
  }
  return record!.status === 204
    ? createVerdictMessage(
        `${name} gets nothing to index: this URL returns 204 (no content).`,
        'If it is a page, return 200.',
      )
    : createVerdictMessage(
        `${name} is not known to index this kind of file (${record!.mediaType ?? 'no type given'}) as a page.`,
        'If it is a web page, send it with “Content-Type: text/html”.',
      );
}

export const describeSoft404 = ({ bot }: Audit, { record, evidence }: AuditedPage): VerdictMessage =>
  createVerdictMessage(
    `${bot.name} is likely to drop this page as a soft 404: it returns ${record!.status} but says “${evidence.notFoundNotice}”.`,
    'Restore the content, or return 404 or 410 if the page is gone.',
  );

export function describeIndexableVerdict({ bot }: Audit, { record, follow, evidence }: AuditedPage): VerdictMessage {
  const { sourceCount } = describeSignalSources(evidence.restrictionSignals.nofollow);
  const sourcesClause = sourceCount > 1 ? ` from ${describeAllSources(sourceCount)} places` : '';
  const indexableClause = `${bot.name} can index this ${record!.html ? 'page' : 'file'}`;
  return follow === 'no'
    ? createVerdictMessage(
        `${indexableClause}, but will not follow its links.`,
        `If its links should be followed, remove the nofollow${sourcesClause}.`,
      )
    : createVerdictMessage(`${indexableClause}.`);
}
