import { isErrorStatus } from './status-codes.ts';

/** The server refused the User-Agent of `botId`, and served Crawlsight's own. */
export interface UserAgentChallenge {
  code: 'user-agent';
  botId: string;
  /** The status for the bot's User-Agent, or null if the server closed the connection. */
  status: number | null;
  /** The status for Crawlsight's User-Agent, or null if only similar URLs were compared. */
  ownStatus: number | null;
}

function describeUserAgentChallenge({ status, ownStatus }: UserAgentChallenge): string {
  const refusal = status === null ? 'no response' : isErrorStatus(status) ? status : `a challenge (${status})`;
  const comparison = ownStatus === null ? 'as on similar URLs that it serves' : `and ${ownStatus}`;
  return `the server returns ${refusal} to the bot’s user agent, ${comparison} to Crawlsight’s own`;
}

/** Evidence that a firewall or rate limiter responded in place of the site. */
export type Challenge =
  /** `marker` is the matched header, status or markup. `element` is the tag that contains matched markup. */
  | { code: 'firewall'; vendor: string; marker: string; element?: string }
  /** The response was still 429 after every retry. */
  | { code: 'rate-limit' }
  | UserAgentChallenge
  /** A clause from a version 1 record that matches no code. */
  | { code: 'verbatim'; text: string };

/** Formats `challenge` as a lower-case clause. */
export function describeChallenge(challenge: Challenge): string {
  if (challenge.code === 'verbatim') return challenge.text;
  if (challenge.code === 'user-agent') return describeUserAgentChallenge(challenge);
  if (challenge.code === 'rate-limit') return 'the server kept returning 429 (too many requests)';
  const { vendor, marker, element } = challenge;
  return `${vendor} responded in place of the site (${marker}${element ? ` in a <${element}>` : ''})`;
}
