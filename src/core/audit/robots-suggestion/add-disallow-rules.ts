import { createDraftRobotsRecord, getRobotsFile } from '../../model/robots-record.ts';
import { DIALECTS } from '../../parsers/robots/dialects.ts';
import { getRobotsGroups } from '../../parsers/robots/groups.ts';
import type { BotProfile } from '../../verdict/bots/bot-profile.ts';
import { createRobotsPolicy } from '../../verdict/robots-policy.ts';

export const formatDisallowLine = (pattern: string): string => `Disallow: ${pattern}`;

/**
 * Adds the missing `ruleLines` to the groups that apply to `bot`, or to a new group if none does. A crawler obeys only
 * its own groups, so appending to the file is not sufficient. `robotsText` must use LF line endings.
 */
export function addDisallowRules(robotsText: string, ruleLines: string[], bot: BotProfile): string {
  const record = createDraftRobotsRecord('', robotsText);
  const { rules: ruleSet, observedRules } = createRobotsPolicy(record, bot);
  const agentLineNumbers = [ruleSet, observedRules].flatMap((rules) => rules?.agentLineNumbers.at(-1) ?? []);
  const groups = getRobotsGroups(getRobotsFile(record), DIALECTS[bot.dialect === 'library' ? 'lenient' : bot.dialect]);
  const botGroups = groups.filter(({ agents }) => agents.some(({ line }) => agentLineNumbers.includes(line)));
  const lines = robotsText.split('\n');
  for (const { agents, rules } of botGroups.toReversed()) {
    const existingLines = rules.flatMap(({ field, value }) => (field === 'disallow' ? formatDisallowLine(value) : []));
    const missingLines = ruleLines.filter((line) => !existingLines.includes(line));
    lines.splice(rules.at(-1)?.lineNumber ?? agents.at(-1)!.line, 0, ...missingLines);
  }
  const editedText = lines.join('\n');
  if (ruleSet?.token) return editedText;
  const newGroup = `User-agent: ${bot.tokens.at(-1) ?? '*'}\n${ruleLines.join('\n')}\n`;
  if (editedText.trim() === '') return newGroup;
  // A final group without rules would merge with a group that follows it.
  return groups.at(-1)?.rules.length === 0 ? `${newGroup}\n${editedText}` : `${editedText.trimEnd()}\n\n${newGroup}`;
}
