import type { Audit } from '../../audit/audit.ts';
import type { ParsedDocument } from '../../model/tab-snapshot.ts';
import { formatCount } from '../../text/text-format.ts';
import type { Answer, BotProfile, BotPurpose } from '../../verdict/bots/bot-profile.ts';
import { BOTS } from '../../verdict/bots/bot-registry.ts';
import { getMetaTagSignals, getRestrictions } from '../../verdict/directives.ts';
import type { BeforeAfterPair, DocumentChanges } from './document-changes.ts';
import type { RenderingComparison, RenderingDifference } from './rendering-comparison.ts';

const AI_CRAWLER_PURPOSES: BotPurpose[] = ['ai-search', 'ai-training'];
const MAX_EXAMPLE_BOTS = 2;

const formatList = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/**
 * Returns the crawlers with the given `runsScripts` value. `selectedBot` is first if it matches, so that it appears
 * among the examples.
 */
const getBotsByScriptSupport = (runsScripts: Answer, selectedBot: BotProfile): BotProfile[] =>
  [...new Set([selectedBot, ...BOTS])].filter((bot) => bot.runsScripts === runsScripts && bot.purpose !== 'control');

function formatExampleBots(bots: BotProfile[]): string {
  const firstOfEachVendor = Array.from(Map.groupBy(bots, ({ vendor }) => vendor).values(), ([first]) => first!.name);
  return `such as ${formatList(firstOfEachVendor.slice(0, MAX_EXAMPLE_BOTS))}`;
}

function listScriptOnlyContent({ robots, canonical, title, links, text, redirectUrl }: DocumentChanges): string[] {
  const hasAddedItems = (pair: DocumentChanges['robots']): boolean =>
    pair?.after.some((item) => !pair.before.includes(item)) ?? false;
  const addedTextPercent = text && text.after > text.before && Math.floor((1 - text.before / text.after) * 100);
  return [
    addedTextPercent && `${addedTextPercent}% of the text`,
    links?.added.length && formatCount(links.added.length, 'link'),
    hasAddedItems(robots) && 'the new robots directives',
    hasAddedItems(canonical) && 'the new canonical',
    title?.after && 'the new title',
    redirectUrl && 'the redirect',
  ].filter((item) => typeof item === 'string');
}

/**
 * Describes changes to noindex and nofollow. As in the verdict, a restriction applies whether it is in the fetched HTML
 * or added by a script.
 */
function describeRestrictionChanges(
  { fetchedHtml, renderedDom }: RenderingComparison,
  { bot, start }: Audit,
  isCausedByScript: boolean,
): string[] {
  return (['noindex', 'nofollow'] as const).flatMap((name) => {
    const getRestrictedBots = ({ record }: ParsedDocument): BotProfile[] =>
      getBotsByScriptSupport('yes', bot).filter(
        (candidateBot) =>
          getRestrictions(getMetaTagSignals(record, candidateBot), candidateBot, start.record!.fetchedAt)[name]
            ?.uncertainty === null,
      );
    const [before, after] = [getRestrictedBots(fetchedHtml), getRestrictedBots(renderedDom)];
    if (before.some((candidateBot) => !after.includes(candidateBot))) {
      return `Removing a ${name} by script does not help: the one in the HTML still counts.`;
    }
    const newlyRestrictedBots = after.filter((candidateBot) => !before.includes(candidateBot));
    return isCausedByScript && newlyRestrictedBots.length > 0
      ? `The added ${name} counts where scripts run, for bots ${formatExampleBots(newlyRestrictedBots)}.`
      : [];
  });
}

/**
 * Describes a canonical that a script changed. The canonical in the HTML is read before any script runs and remains in
 * effect.
 */
function describeCanonicalChange({ before, after }: BeforeAfterPair<string[]>): string[] {
  if (before.length !== 1) return [];
  return after.length === 0
    ? ['Removing the canonical by script does not help: the one in the HTML still counts.']
    : ['The canonical in the HTML and the script’s conflict, so neither counts where scripts run.'];
}

function describeScriptImpact(changes: DocumentChanges, comparison: RenderingComparison, audit: Audit): string[] {
  const { bot } = audit;
  // An isolated render starts from the crawler's HTML, whatever the tab was served.
  const serverChanges = comparison.isIsolated
    ? undefined
    : comparison.differences.find(({ cause }) => cause === 'server')?.changes;
  const tagMessages = [
    ...(changes.robots && !serverChanges?.robots ? describeRestrictionChanges(comparison, audit, true) : []),
    ...(changes.canonical && !serverChanges?.canonical ? describeCanonicalChange(changes.canonical) : []),
  ];
  const hasOnlyTagChanges = tagMessages.length > 0 && !changes.title && !changes.links && !changes.text;
  const visibilityClause = serverChanges
    ? 'start from other HTML, where scripts may act otherwise'
    : 'can see these changes';
  // Script-only content can be measured only if the tab received the same HTML as a crawler.
  const scriptOnlyContent = serverChanges ? [] : listScriptOnlyContent(changes);
  const aiCrawlers = getBotsByScriptSupport('no', bot).filter(({ purpose }) => AI_CRAWLER_PURPOSES.includes(purpose));
  return [
    ...tagMessages,
    ...(hasOnlyTagChanges
      ? []
      : [`Bots that run scripts, ${formatExampleBots(getBotsByScriptSupport('yes', bot))}, ${visibilityClause}.`]),
    `AI crawlers that run no scripts, ${formatExampleBots(aiCrawlers)}, get only the HTML${scriptOnlyContent.length > 0 ? `, and miss ${formatList(scriptOnlyContent)}` : ''}.`,
    ...(bot.runsScripts === 'unknown' ? [`Whether ${bot.name} runs scripts is not known.`] : []),
  ];
}

/** Returns sentences that describe the effect of a rendering difference on crawlers. */
export function describeCrawlerImpact(
  { cause, changes }: RenderingDifference,
  comparison: RenderingComparison,
  audit: Audit,
): string[] {
  if (cause === 'script') return describeScriptImpact(changes, comparison, audit);
  if (cause === 'server') {
    return [
      'The server sent your tab other HTML, perhaps because you are signed in or the page varies.',
      'No script did this, and a crawler gets the first column.',
    ];
  }
  const scriptClause = 'If scripts make this difference, only bots that run them see it';
  return [
    cause === 'navigated'
      ? `Your tab may have shown another route or fragment. ${scriptClause}; if it is left from an earlier page or served only to you, no bot does.`
      : `The browser does not give the HTML that your tab was served. ${scriptClause}; if it is served only to you, no bot does.`,
    ...describeRestrictionChanges(comparison, audit, false),
    cause === 'navigated'
      ? 'To confirm, open this URL in a new tab, without a #fragment, and check there.'
      : 'To confirm, compare with View Source, or open the page in a private window.',
  ];
}
