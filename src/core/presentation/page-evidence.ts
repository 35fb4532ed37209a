import type { AuditedPage } from '../audit/audit.ts';
import { isSuccess } from '../http/status-codes.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import type { DirectiveSignal } from '../verdict/directives.ts';
import type { EmptyBody } from '../verdict/empty-body.ts';
import { evaluateDocumentSize, isTruncatedForBot } from '../verdict/evaluate-page.ts';
import { getSources, listIndexCauses } from '../verdict/index-causes.ts';
import { type AnswerEvidence, createEvidence } from './crawl-evidence.ts';
import { describeSignalSources, UNCERTAINTY_CLAUSES } from './response-messages.ts';

const TRUNCATED_BODY_MESSAGE = 'A tag may forbid it in the part of the page that Crawlsight did not read.';

function getSignalEvidence({ name }: BotProfile, signals: DirectiveSignal[], forbiddenAction: string): AnswerEvidence {
  const { uncertainty } = signals[0]!;
  const uncertaintyClause = uncertainty ? `, but ${UNCERTAINTY_CLAUSES[uncertainty](name)}` : '';
  const { sourceLabel, sourceCount } = describeSignalSources(signals);
  const verb = sourceCount > 1 ? 'each forbid' : 'forbids';
  return createEvidence(
    `${sourceLabel.replace(/^a/, 'A')} ${verb} ${forbiddenAction}${uncertaintyClause}.`,
    ...getSources(signals),
  );
}

const EMPTY_BODY_MESSAGES: Record<EmptyBody, string> = {
  blank: 'The body has no text, media or frame.',
  'app-shell': 'The HTML has next to no text until scripts run, and this bot runs none.',
  'media-unrecorded': 'The HTML has next to no text. The stored record does not say whether it has media.',
  'rendered-blank': 'After its scripts have run, the page has no content of its own.',
  'rendered-sparse': 'After its scripts have run, the page has too little text to tell content from an error message.',
};

const getControlTokenEvidence = ({ name }: BotProfile): AnswerEvidence =>
  createEvidence(`${name} is a robots.txt token that controls how content is used. It fetches nothing itself.`);

function getBlockedEvidence(bot: BotProfile, { evidence }: AuditedPage): AnswerEvidence {
  if (bot.purpose === 'control') return getControlTokenEvidence(bot);
  const text = 'The content is not read, but the bare URL can still be listed if other pages link to it.';
  return evidence.noindex
    ? createEvidence(`${text} ${bot.name} never sees this noindex.`, ...getSources(evidence.restrictionSignals.noindex))
    : createEvidence(text);
}

function getRenderingEvidence(
  { name }: BotProfile,
  { renderState, evidence: { tabEvidence } }: AuditedPage,
): AnswerEvidence {
  if (renderState === 'failed')
    return createEvidence('The render produced no DOM, so what the scripts add was not observed.');
  if (renderState === 'rendered')
    return createEvidence(`${name} may get the resource that Crawlsight did not, and the content with it.`);
  return tabEvidence.uncertainTags.length > 0
    ? createEvidence(
        `If a script adds this for every visitor and ${name} runs it, it counts. If only you get it, or it is left from an earlier page, the fetched HTML decides.`,
        ...tabEvidence.uncertainTags,
      )
    : createEvidence(`The result depends on what the scripts do for ${name}, which was not observed.`);
}

export function getIndexEvidence(bot: BotProfile, page: AuditedPage): AnswerEvidence {
  const { record, evidence } = page;
  const statusQuotes = record?.status ? [`HTTP ${record.status}`] : [];
  switch (page.reason) {
    case 'robots-blocked':
      return getBlockedEvidence(bot, page);
    case 'robots-unreachable':
      return createEvidence('Nothing new is read meanwhile. A copy from an earlier crawl may stay listed.');
    case 'control-only':
      return getControlTokenEvidence(bot);
    case 'not-fetched':
      return createEvidence('The page was not requested.');
    case 'no-response':
    case 'challenged':
      if (!record?.status) return createEvidence('Crawlsight did not get the page.');
      if (page.crawl === 'yes' && isTruncatedForBot(record, bot))
        return createEvidence(TRUNCATED_BODY_MESSAGE, ...statusQuotes);
      return evidence.challenge
        ? createEvidence(`This response may not be the one that ${bot.name} gets.`, ...statusQuotes)
        : createEvidence('The page responds, but that counts only if robots.txt allows it.', ...statusQuotes);
    case 'redirect': {
      const { isPermanent, source, targetUrl } = evidence.redirect!;
      if (targetUrl === null) return createEvidence('The redirect leads nowhere.', source);
      const temporaryRedirectNote = isPermanent ? '' : ' A temporary redirect’s source may stay listed.';
      return createEvidence(`The target is judged in place of this URL.${temporaryRedirectNote}`, source);
    }
    case 'server-error':
      return createEvidence(
        'An error page is not indexed. An earlier copy may stay listed for a while.',
        ...statusQuotes,
      );
    case 'client-error':
      return createEvidence('An error page is not indexed.', ...statusQuotes);
    case 'noindex':
      return getSignalEvidence(bot, evidence.restrictionSignals.noindex, 'indexing');
    case 'expired':
      return getSignalEvidence(bot, evidence.restrictionSignals.expired, 'indexing after a date that has passed');
    case 'canonicalised':
      return createEvidence(
        'Another URL is named for this content. An engine may still choose this one.',
        ...listIndexCauses(page)[0]!.sources,
      );
    case 'needs-rendering':
      return getRenderingEvidence(bot, page);
    case 'soft-404':
      return createEvidence(
        'The page says that it does not exist, but its status says that it does.',
        ...statusQuotes,
        evidence.notFoundNotice!,
      );
    case 'no-content':
      if (evaluateDocumentSize(record!, bot) !== 'yes')
        return createEvidence(`The document has ${record!.byteCount.toLocaleString('en')} bytes.`);
      if (evidence.emptyBody) return createEvidence(EMPTY_BODY_MESSAGES[evidence.emptyBody], ...statusQuotes);
      return record!.status === 204 || !record!.mediaType
        ? createEvidence('The response contains no page.', ...statusQuotes)
        : createEvidence('The response is not HTML.', `Content-Type: ${record!.mediaType}`);
    case 'indexable':
      return createEvidence(
        `It returns ${record!.status}, and no tag or header that ${bot.name} reads forbids indexing${evidence.signals.some(({ isIgnored }) => isIgnored) ? ', apart from those that this run ignores' : ''}.`,
        ...evidence.signals.map(({ source }) => source),
      );
  }
}

export function getFollowEvidence(
  bot: BotProfile,
  { reason, follow, record, evidence, crawl }: AuditedPage,
): AnswerEvidence {
  if (bot.purpose === 'control') return createEvidence(`${bot.name} follows no links itself.`);
  if (reason === 'robots-blocked') return createEvidence('Links on a page that is not crawled are never seen.');
  if (reason === 'robots-unreachable') return createEvidence('No links are read until robots.txt responds again.');
  if (!record?.status || evidence.challenge) return createEvidence('Crawlsight did not see the page’s links.');
  if (crawl === 'unknown') return createEvidence('Its links count only if robots.txt allows the page.');
  if (reason === 'redirect') {
    return createEvidence(
      evidence.redirect!.targetUrl ? 'The redirect is followed.' : 'The redirect gives nothing to follow.',
    );
  }
  if (!isSuccess(record.status)) return createEvidence('Links on an error page are not followed.');
  if (reason === 'needs-rendering') return createEvidence('Scripts may change the links, or forbid following them.');
  if (reason === 'no-content' && !record.html) return createEvidence('There is no page to take links from.');
  if (reason === 'no-content' && evaluateDocumentSize(record, bot) !== 'yes')
    return createEvidence(`${bot.name} may not read a document of this size.`);
  if (!evidence.nofollow && isTruncatedForBot(record, bot)) return createEvidence(TRUNCATED_BODY_MESSAGE);
  if (follow !== 'yes') return getSignalEvidence(bot, evidence.restrictionSignals.nofollow, 'following its links');
  return createEvidence(
    `No tag or header forbids following its links.${record.html ? '' : ' Crawlsight lists links only in HTML.'}`,
  );
}
