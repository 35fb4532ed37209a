import type { AiAccess, BotsByAccess } from '../audit/ai-access.ts';
import type { UsageDeclaration } from '../audit/usage-declarations.ts';
import { truncateLines } from '../text/text-blocks.ts';
import { TRAINING_PREFERENCE_PROFILE } from '../verdict/bots/ai-bots.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import { type AnswerEvidence, createEvidence } from './crawl-evidence.ts';

const MAX_QUOTE_COUNT = 3;
const MAX_QUOTE_LENGTH = 200;

const joinBotNames = (bots: BotProfile[], separator = ', '): string => bots.map(({ name }) => name).join(separator);

const formatBlockedRatio = ({ allowedBots, blockedBots }: BotsByAccess): string =>
  `${blockedBots.length} of ${allowedBots.length + blockedBots.length} crawlers`;

function describeSearchAccess(search: BotsByAccess): string {
  if (search.blockedBots.length === 0) return 'allowed';
  return search.allowedBots.length === 0 ? 'refused' : `refused for ${formatBlockedRatio(search)}`;
}

function describeTrainingAccess({ training, vendorTokens, trainingPreference }: AiAccess): string {
  if (training.allowedBots.length + vendorTokens.allowedBots.length === 0) return 'refused';
  if (trainingPreference === 'refused') return `refused by preference (${formatBlockedRatio(training)} blocked)`;
  if (training.allowedBots.length === 0)
    return `refused, except for ${joinBotNames(vendorTokens.allowedBots, ' and ')}`;
  const refusedLabels = [
    ...(training.blockedBots.length > 0 ? [formatBlockedRatio(training)] : []),
    ...vendorTokens.blockedBots.map(({ name }) => name),
  ];
  return refusedLabels.length === 0 ? 'allowed' : `refused for ${refusedLabels.join(' and ')}`;
}

/** Returns a one-line summary of `access`, such as "search allowed, training refused". */
export const formatAiAccessSummary = (access: AiAccess | null): string =>
  access
    ? `search ${describeSearchAccess(access.search)}, training ${describeTrainingAccess(access)}`
    : 'unknown, because robots.txt could not be read';

const PREFERENCE_GROUP = `The group “User-agent: ${TRAINING_PREFERENCE_PROFILE.tokens[0]}” (an IETF draft)`;

const PREFERENCE_MESSAGES: Record<AiAccess['trainingPreference'], string> = {
  none: 'robots.txt states no vendor-neutral AI training preference.',
  allowed: `${PREFERENCE_GROUP} allows AI training on this page.`,
  refused: `${PREFERENCE_GROUP} refuses AI training on this page. It blocks no crawler, and applies only to vendors that honour it.`,
};

/** Returns the detail lines for the summary: the refused bots and, where only some are refused, the allowed bots. */
export function formatAiAccessDetails(access: AiAccess | null): string[] {
  if (!access) return [];
  const formatBlockedBots = (
    refusedLabel: string,
    allowedLabel: string,
    { allowedBots, blockedBots }: BotsByAccess,
  ): string[] =>
    blockedBots.length > 0
      ? [
          `${refusedLabel}: ${joinBotNames(blockedBots)}.${allowedBots.length > 0 ? ` ${allowedLabel}: ${joinBotNames(allowedBots)}.` : ''}`,
        ]
      : [];
  return [
    ...formatBlockedBots('AI search crawlers blocked', 'Still allowed', access.search),
    ...formatBlockedBots('Training crawlers blocked', 'Still allowed', access.training),
    ...formatBlockedBots('Opted out of', 'Not of', access.vendorTokens),
    PREFERENCE_MESSAGES[access.trainingPreference],
  ];
}

export const DECLARATIONS_CAVEAT = 'Declarations decide nothing here: no major crawler documents that it reads them.';

const USAGE_LABELS: Record<string, string> = {
  search: 'search',
  'ai-input': 'AI answers',
  'ai-train': 'training',
  'train-ai': 'training',
};

export function describeDeclaration({ field, agents, permissions, sourceLines }: UsageDeclaration): AnswerEvidence {
  const agentLabels = agents?.map((agent) => (agent === '*' ? 'the general group' : agent));
  const sourceLabel = agentLabels
    ? `${field} for ${truncateLines(agentLabels, MAX_QUOTE_COUNT).join(', ')}`
    : `The ${field} header`;
  const declaredUsages = [...permissions].map(
    ([usage, isAllowed]) => `${USAGE_LABELS[usage]} ${isAllowed ? 'allowed' : 'refused'}`,
  );
  return createEvidence(
    `${sourceLabel} declares ${declaredUsages.join(', ') || 'nothing that Crawlsight recognises'}.`,
    ...truncateLines(sourceLines, MAX_QUOTE_COUNT).map((quote) =>
      quote.length > MAX_QUOTE_LENGTH ? `${quote.slice(0, MAX_QUOTE_LENGTH)}…` : quote,
    ),
  );
}
