import { describeChallenge } from '../../http/challenge.ts';
import { getBotProfile } from '../../verdict/bots/bot-registry.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';

export const userAgentBlockedRule: FindingRule = {
  id: 'user-agent-blocked',
  severity: 'warning',
  title: 'The server blocks the bot’s user agent',
  why: 'If the rule tests only the user agent, the real bot is blocked too. If it verifies IP addresses, the real bot may get in.',
  fix: 'Look for the real bot’s requests in the server or CDN log. If they are refused, allow it in the firewall or bot settings.',
  source: DOCUMENTATION_URLS.errors,
  findInstances({ site }) {
    const challengesByUrl = new Map([
      ...site.robots.values().map(({ origin, challenge }) => [`${origin}/robots.txt`, challenge] as const),
      ...site.pages.values().map(({ url, challenge }) => [url, challenge] as const),
    ]);
    return [...challengesByUrl].flatMap(([url, challenge]) =>
      createInstances(
        url,
        challenge?.code === 'user-agent' &&
          `As ${getBotProfile(challenge.botId).name}: ${describeChallenge(challenge)}.`,
      ),
    );
  },
};
