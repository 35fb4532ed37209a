import type { AuditedPage } from '../audit/audit.ts';
import { describeChallenge } from '../http/challenge.ts';
import { isRedirect } from '../http/status-codes.ts';
import { getRobotsFile } from '../model/robots-record.ts';
import { formatNumberedLine } from '../parsers/robots/parse-robots.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import { describeFailedRequest } from './failure-messages.ts';

/** The evidence for the crawl, index or follow answer of a verdict. */
export interface AnswerEvidence {
  text: string;
  /** Verbatim robots.txt lines, headers and tags from the site. */
  quotes: string[];
}

export const createEvidence = (text: string, ...quotes: string[]): AnswerEvidence => ({
  text,
  quotes: [...new Set(quotes)],
});

function getRuleEvidence(
  { name, purpose, observedToken }: BotProfile,
  { policy, access }: AuditedPage,
): AnswerEvidence {
  const record = policy.record!;
  const { token, agentLineNumbers, isOversized } = policy.rules!;
  if (access.isDisputed) {
    const text = `${name} was seen to follow the ${observedToken} group, which gives another verdict than its documented one.`;
    return createEvidence(
      text,
      ...[...agentLineNumbers, ...policy.observedRules!.agentLineNumbers].map((line) =>
        formatNumberedLine(getRobotsFile(record), line),
      ),
    );
  }
  if (access.answer === 'unknown')
    return createEvidence('Crawlsight could not work through these rules in reasonable time.');
  if (isOversized) return createEvidence(`robots.txt is so large that ${name} ignores it.`);
  if (access.line > 0) {
    const agentLine = agentLineNumbers.findLast((line) => line < access.line);
    const lines = agentLine === undefined ? [access.line] : [agentLine, access.line];
    const blockClause = purpose === 'control' ? 'opts this URL out. It blocks no crawler' : 'blocks this URL';
    const text = `A rule in robots.txt ${access.answer === 'yes' ? 'allows this URL' : blockClause}.`;
    return createEvidence(text, ...lines.map((line) => formatNumberedLine(getRobotsFile(record), line)));
  }
  if (token === null) {
    return getRobotsFile(record).body.trimStart().startsWith('<')
      ? createEvidence(`/robots.txt returns markup, such as an HTML page, in which ${name} finds no rules.`)
      : createEvidence(`robots.txt has no rules for ${name}.`);
  }
  const text = `No rule that applies to ${name} matches this URL.`;
  return createEvidence(
    text,
    ...agentLineNumbers.slice(0, 1).map((line) => formatNumberedLine(getRobotsFile(record), line)),
  );
}

export function getCrawlEvidence(bot: BotProfile, page: AuditedPage): AnswerEvidence {
  const { record, state } = page.policy;
  if (!record || state === 'unread') return createEvidence('Crawlsight has not read this site’s robots.txt.');
  const statusClause = `robots.txt returns ${record.status}`;
  switch (state) {
    case 'read':
      return getRuleEvidence(bot, page);
    case 'no-response':
      return createEvidence(describeFailedRequest('robots.txt', record.failure));
    case 'challenged':
      return createEvidence(`A firewall responded in place of robots.txt: ${describeChallenge(record.challenge!)}.`);
    case 'unreachable':
      return bot.robotsFailure.isAssumed
        ? createEvidence(
            `${statusClause}, which stops a crawler under RFC 9309. ${bot.name} is assumed to do the same.`,
          )
        : createEvidence(`${statusClause}, which stops ${bot.name} from crawling.`);
    case 'absent':
      if (page.crawl === 'unknown')
        return createEvidence(`${statusClause} as the page does, so its rules may be hidden from us.`);
      if (record.redirects.length > bot.maxRobotsRedirects)
        return createEvidence(
          `robots.txt redirects more than ${bot.maxRobotsRedirects} times, so ${bot.name} gives up and has no rules.`,
        );
      if (isRedirect(record.status))
        return createEvidence('The redirects of robots.txt reach no file, so no rules apply.');
      return createEvidence(
        `${statusClause}, so ${bot.name} ${bot.robotsFailure.isAssumed ? 'is assumed to have' : 'has'} no rules to obey.`,
      );
  }
}
