import type { Audit, AuditedPage } from '../audit/audit.ts';
import { URL_MAX_LENGTH } from '../audit/site-view.ts';
import { describeChallenge } from '../http/challenge.ts';
import { CRAWLSIGHT_TOKEN } from '../http/headers.ts';
import { MAX_REDIRECTS } from '../http/status-codes.ts';
import { formatCount } from '../text/text-format.ts';
import { findActionUrlCause } from '../url/action-url.ts';
import { HTML_MAX_BYTES } from '../verdict/bots/bot-profile.ts';
import { getBotProfile } from '../verdict/bots/bot-registry.ts';
import { isTruncatedForBot } from '../verdict/evaluate-page.ts';
import { describeFailedRequest, FAILURE_FIXES } from './failure-messages.ts';
import { createVerdictMessage, type VerdictMessage } from './verdict-message.ts';

export function describeRobotsBlocked({ bot }: Audit, { access, evidence }: AuditedPage): VerdictMessage {
  const lineLabel = `line ${access.line} of robots.txt`;
  if (bot.purpose === 'control') {
    return createVerdictMessage(
      `This page is opted out of ${bot.name} by ${lineLabel}.`,
      `To opt in, remove that line or narrow it.`,
    );
  }
  const cause = `${bot.name} ${bot.obeysRobots === 'yes' ? 'may not' : 'is asked not to'} crawl this page: ${lineLabel} blocks it`;
  return evidence.noindex
    ? createVerdictMessage(
        `${cause}, and hides its noindex.`,
        'To keep the URL out of results, allow crawling so that the noindex is seen.',
      )
    : createVerdictMessage(
        `${cause}.`,
        'If it should be crawled, remove that line or add a longer Allow rule for this path.',
      );
}

export const describeRobotsUnreachable = ({ bot }: Audit, { policy }: AuditedPage): VerdictMessage =>
  createVerdictMessage(
    `${bot.name} ${bot.robotsFailure.isAssumed ? 'is expected to stop' : 'stops'} crawling this site while robots.txt returns ${policy.record!.status}.`,
    'Make /robots.txt return 200, or 404 if there are no rules.',
  );

export const describeControlOnlyVerdict = ({ bot }: Audit, { crawl }: AuditedPage): VerdictMessage =>
  createVerdictMessage(
    crawl === 'yes'
      ? `robots.txt does not opt this page out of ${bot.name}.`
      : `Whether this page is opted out of ${bot.name} is unknown: robots.txt was not read.`,
    `To opt out, disallow the page under “User-agent: ${bot.tokens[0]}”.`,
  );

export function describeNotFetchedVerdict({ bot, view }: Audit, { id, url, skipReason }: AuditedPage): VerdictMessage {
  const createSkipMessage = (cause: string, fix: string): VerdictMessage =>
    createVerdictMessage(`Crawlsight did not request this URL: ${cause}.`, fix);
  switch (skipReason ?? 'pending') {
    case 'action-url':
      return createSkipMessage(
        findActionUrlCause(url) ?? 'it looks like an action URL or contains a token',
        'If a request is harmless, fetch it anyway.',
      );
    case 'crawlsight-disallowed':
      return createSkipMessage(
        'robots.txt does not let Crawlsight in',
        `If the site is yours, allow “User-agent: ${CRAWLSIGHT_TOKEN}” or crawl at the owner pace.`,
      );
    case 'excluded':
      return createSkipMessage('it matches a path that you excluded', 'Remove the exclusion to include it.');
    case 'trap':
      return createSkipMessage(
        `it looks like part of an endless series (${view.getTrapPattern(id)})`,
        'Fix the links that make the series, or disallow it in robots.txt.',
      );
    case 'too-long':
      return createSkipMessage(`it is over ${formatCount(URL_MAX_LENGTH, 'character')} long`, 'Link to a shorter URL.');
    case 'nofollow':
      return createSkipMessage(
        `${bot.name} follows none of the links to it that were seen`,
        'If it should be found, add a plain link to it or list it in a sitemap.',
      );
    case 'too-deep':
      return createSkipMessage('it lies past the depth limit', 'Raise the limit, or check the page on its own.');
    case 'too-many-redirects':
      return createSkipMessage(
        `it lies behind more than ${MAX_REDIRECTS} redirects`,
        'Redirect straight to the last URL.',
      );
    case 'pending':
      return createVerdictMessage(
        'Crawlsight has not requested this URL yet.',
        'Check the page on its own, or crawl more pages.',
      );
  }
}

export function describeNoResponse({ bot }: Audit, { record, policy, crawl, access }: AuditedPage): VerdictMessage {
  if (access.isDisputed) {
    return createVerdictMessage(
      `Whether ${bot.name} crawls this page is unknown: it may follow the rules for ${bot.observedToken}, which differ.`,
      `Give ${bot.name} and ${bot.observedToken} the same rules for this path.`,
    );
  }
  if (record?.failure)
    return createVerdictMessage(describeFailedRequest('this page', record.failure), FAILURE_FIXES[record.failure.kind]);
  if (policy.state === 'no-response') {
    const { failure } = policy.record!;
    return createVerdictMessage(describeFailedRequest('robots.txt', failure), FAILURE_FIXES[failure?.kind ?? 'broken']);
  }
  if (crawl === 'yes' && isTruncatedForBot(record, bot)) {
    return createVerdictMessage(
      `Whether ${bot.name} can index this page is unknown: Crawlsight read only its first ${HTML_MAX_BYTES / 1e6} MB.`,
      'If the page is not meant to be so long, look for a body that never ends.',
    );
  }
  return policy.state === 'unread'
    ? createVerdictMessage('Crawlsight has not read this site’s robots.txt, so the verdict is unknown.', 'Check again.')
    : createVerdictMessage(
        'Crawlsight could not work through this robots.txt in reasonable time.',
        'Choose another bot.',
      );
}

export function describeChallengedVerdict({ bot }: Audit, { evidence, record, policy }: AuditedPage): VerdictMessage {
  const challenge = record?.challenge ?? policy.record?.challenge;
  if (challenge?.code === 'user-agent') {
    const { name } = getBotProfile(challenge.botId);
    return createVerdictMessage(
      `${name}’s user agent is blocked${record?.challenge ? '' : ' from robots.txt'}, so what the real ${bot.name} gets is unknown: ${describeChallenge(challenge)}.`,
      `Look for ${bot.name} in the server’s logs: the server may verify its IP address, and let it in.`,
    );
  }
  return createVerdictMessage(
    evidence.challenge
      ? `Crawlsight was blocked, so what ${bot.name} gets is unknown: ${evidence.challenge}.`
      : `A firewall kept Crawlsight from robots.txt, so what ${bot.name} may crawl is unknown.`,
    `Look for ${bot.name} in the server’s logs, or let ${CRAWLSIGHT_TOKEN} through and check again.`,
  );
}
