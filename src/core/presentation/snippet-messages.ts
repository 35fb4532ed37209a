import type { BotVerdict } from '../audit/bot-verdicts.ts';
import { getDocumentedSignals, isSnippetForbidden } from '../audit/snippet-controls.ts';
import { formatCount } from '../text/text-format.ts';
import type { DirectiveSignal } from '../verdict/directives.ts';
import { getSources } from '../verdict/index-causes.ts';
import { type AnswerEvidence, createEvidence } from './crawl-evidence.ts';

/** From this time on, Bing no longer reads `noarchive` and `nocache` as AI controls. */
const BING_CONTROLS_END = Date.UTC(2027, 2, 2);

interface SnippetControl {
  botId: string;
  matches: (signal: DirectiveSignal) => boolean;
  /** Matches a directive that takes precedence over this one. */
  isOverriddenBy?: (signal: DirectiveSignal) => boolean;
  effect: string;
  endsAt?: number;
}

const createNameMatcher =
  (expectedName: string) =>
  ({ name }: DirectiveSignal): boolean =>
    name === expectedName;

/** The documented effects of robots directives on snippets and on AI answers. */
const SNIPPET_CONTROLS: SnippetControl[] = [
  {
    botId: 'googlebot',
    matches: isSnippetForbidden,
    effect: 'Google shows no text snippet, and keeps the content out of AI Overviews and AI Mode.',
  },
  {
    botId: 'googlebot',
    matches: ({ name, value }) => name === 'max-snippet' && Number(value) > 0,
    isOverriddenBy: isSnippetForbidden,
    effect: 'Google limits the length of a snippet, also in AI Overviews and AI Mode.',
  },
  { botId: 'bingbot', matches: isSnippetForbidden, effect: 'Bing shows no text snippet.' },
  {
    botId: 'bingbot',
    matches: createNameMatcher('noarchive'),
    isOverriddenBy: createNameMatcher('nocache'),
    effect: 'Bing keeps the page out of Copilot answers, until 1 March 2027.',
    endsAt: BING_CONTROLS_END,
  },
  {
    botId: 'bingbot',
    matches: createNameMatcher('nocache'),
    effect: 'Bing limits Copilot answers to the URL, title and snippet, until 1 March 2027.',
    endsAt: BING_CONTROLS_END,
  },
  { botId: 'applebot', matches: isSnippetForbidden, effect: 'Apple keeps the content out of its AI answers.' },
  { botId: 'amazonbot', matches: createNameMatcher('noarchive'), effect: 'Amazon does not train on the page.' },
];

/**
 * Returns the effects of a page's snippet controls, grouped by the tags and header lines that cause them. `verdicts`
 * are those of all bots on the page.
 */
export function describeSnippetControls(verdicts: BotVerdict[]): AnswerEvidence[] {
  const effects = SNIPPET_CONTROLS.flatMap(({ botId, matches, isOverriddenBy, effect, endsAt = Infinity }) => {
    const { bot, page } = verdicts.find((verdict) => verdict.bot.id === botId)!;
    if (page.crawl === 'no' || !page.record || page.record.fetchedAt >= endsAt) return [];
    const signals = getDocumentedSignals(page, bot);
    const sources = isOverriddenBy && signals.some(isOverriddenBy) ? [] : getSources(signals.filter(matches));
    return sources.length > 0 ? [{ effect, sources }] : [];
  });
  const directiveEvidence = [...Map.groupBy(effects, ({ sources }) => sources.join('\n')).values()].map((group) =>
    createEvidence(group.map(({ effect }) => effect).join(' '), ...group[0]!.sources),
  );
  const { page } = verdicts.find(({ bot }) => bot.id === 'googlebot')!;
  const elementCount = page.crawl === 'no' || page.evidence.challenge ? 0 : (page.record?.html?.nosnippetCount ?? 0);
  if (elementCount === 0) return directiveEvidence;
  return [
    ...directiveEvidence,
    createEvidence(
      `Google keeps the text of ${formatCount(elementCount, 'element')} with data-nosnippet out of snippets.`,
    ),
  ];
}

export const NO_SNIPPET_CONTROLS_MESSAGE =
  'No snippet control applies. Google’s AI Overviews are limited by nosnippet and max-snippet, not by Google-Extended.';
