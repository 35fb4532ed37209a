import type { RobotsGroup } from '../../parsers/robots/groups.ts';
import type { RobotsFile } from '../../parsers/robots/parse-robots.ts';
import {
  createDiagnostic,
  type Diagnostic,
  isDisallowAll,
  isEffectiveDisallow,
  quoteByteString,
} from './diagnostic.ts';

const SEPARATE_GROUPS_FIX = 'To keep them apart, end the earlier group with a rule; an empty “Disallow:” will do.';

/**
 * Reports User-agent lines that look like separate groups but form one group. Only Allow and Disallow end a sequence of
 * User-agent lines (RFC 9309, section 2.1).
 */
export function diagnoseMergedGroups({ lines }: RobotsFile, { agents, rules }: RobotsGroup): Diagnostic[] {
  const rule = rules.find(isDisallowAll) ?? rules.find(isEffectiveDisallow);
  if (!rule) return [];
  const blocksAll = isDisallowAll(rule);
  const firstWildcardIndex = agents.findIndex(({ token }) => token === '*');
  const lastWildcardIndex = agents.findLastIndex(({ token }) => token === '*');
  const lastDifferentTokenIndex = agents.findLastIndex(({ token }) => token !== agents[0]!.token);
  const firstYandexIndex = agents.findIndex(({ token }) => token === '*' || token.startsWith('yandex'));

  return agents.slice(1).flatMap(({ line }, previousIndex) => {
    const previousAgentLine = lines[agents[previousIndex]!.line - 1]!;
    const interveningLines = lines.slice(previousAgentLine.lineNumber, line - 1);
    if (interveningLines.length === 0 || lastDifferentTokenIndex < 0) return [];
    const sharedRuleClause = `${quoteByteString(previousAgentLine.value)} (line ${previousAgentLine.lineNumber}) also gets Disallow ${quoteByteString(rule.value)} (line ${rule.lineNumber})`;
    if (interveningLines.some(({ kind }) => kind === 'record')) {
      // A crawler merged into the `*` group gets the rules that would apply to it by default, so the severity is
      // `info`.
      const severity = blocksAll ? 'error' : lastWildcardIndex > previousIndex ? 'info' : 'warning';
      const message = `For Google these groups are one, so ${sharedRuleClause}. Bing and Yandex keep them apart.`;
      return [createDiagnostic('groups-merged', line, severity, message, SEPARATE_GROUPS_FIX)];
    }
    // Listing tokens after `*` to block them all is redundant, so this merge is assumed to be unintentional.
    if (blocksAll && firstWildcardIndex === previousIndex && interveningLines.some(({ kind }) => kind === 'blank')) {
      return [
        createDiagnostic(
          'groups-merged',
          line,
          'error',
          `A blank line ends no group, so ${sharedRuleClause}.`,
          SEPARATE_GROUPS_FIX,
        ),
      ];
    }
    if (firstYandexIndex !== previousIndex) return [];
    const message = `Yandex ends the list of agents at a blank line or comment; for Google and Bing ${sharedRuleClause}.`;
    return [createDiagnostic('engines-differ', line, 'info', message, 'Keep stacked User-agent lines together.')];
  });
}
