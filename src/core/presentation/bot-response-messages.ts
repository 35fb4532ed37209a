import type { BotResponse, ResponseDifference } from '../compare/user-agent-comparison.ts';
import { isErrorStatus } from '../http/status-codes.ts';
import type { StatusLevel } from './labels.ts';

const SKIP_MESSAGES = {
  'robots-blocked': 'Not requested: blocked by robots.txt',
  'robots-unknown': 'Not requested: robots.txt access is unknown',
  'rate-limited': 'Not requested: the server asked for a pause',
};

const VALUE_LABELS = { directives: 'Robots directives', canonical: 'Canonical', title: 'Title' };

export const formatResponseStatus = (status: number | null): string => (status === null ? 'None' : String(status));

function describeDifference({ aspect, before, after }: ResponseDifference): string[] {
  switch (aspect) {
    case 'status':
      return [];
    case 'redirect':
      return [after ? `Redirects to ${after}` : 'Does not redirect'];
    case 'challenge':
      return [after ? `Challenged: ${after}` : 'Not challenged, unlike Crawlsight'];
    case 'text-length':
      return [
        `Much less text: ${Number(after).toLocaleString('en')} characters, not ${Number(before).toLocaleString('en')}`,
      ];
    default: {
      const formatValue = (value: string | null): string => (value === null ? 'none' : `“${value}”`);
      return [`${VALUE_LABELS[aspect]}: ${formatValue(after)}, not ${formatValue(before)}`];
    }
  }
}

/** One row of the table of responses. */
export interface BotResponseRow {
  statusText: string;
  statusLevel: StatusLevel | null;
  lines: string[];
}

export function describeBotResponse(response: BotResponse): BotResponseRow {
  if ('skipReason' in response)
    return { statusText: '–', statusLevel: null, lines: [SKIP_MESSAGES[response.skipReason]] };
  const { status, differences, isChallenged } = response;
  const statusText = formatResponseStatus(status);
  const isRefused = status === null || isErrorStatus(status) || isChallenged;
  if (differences.length === 0) return { statusText, statusLevel: isRefused ? 'unknown' : 'good', lines: ['None'] };
  const lines = differences.flatMap(describeDifference);
  const statusLine = status === null ? 'No response' : isRefused ? 'Refused' : 'Different status';
  return { statusText, statusLevel: 'warning', lines: lines.length > 0 ? lines : [statusLine] };
}

export const hasDifferences = (response: BotResponse): boolean =>
  'differences' in response && response.differences.length > 0;

/** Returns one sentence on the `responses` of a finished comparison. */
export function summarizeBotResponses(responses: BotResponse[]): string {
  const requested = responses.filter((response) => 'differences' in response);
  if (requested.length === 0) return 'No bot’s user agent was sent.';
  const differentCount = requested.filter(hasDifferences).length;
  return `${differentCount || 'None'} of ${requested.length} user agents got a different response from Crawlsight’s own.`;
}
