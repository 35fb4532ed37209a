import type { RuleOverride, Run } from '../../../../core/model/run.ts';
import type { ReportState } from '../report-state.ts';

export const isSameRuleOverride = (a: RuleOverride, b: RuleOverride): boolean =>
  a.botId === b.botId && a.robotsDraft?.origin === b.robotsDraft?.origin && a.robotsDraft?.text === b.robotsDraft?.text;

export const getOriginalRules = ({ settings }: Run): RuleOverride => ({ botId: settings.botId, robotsDraft: null });

/** Returns the bot and the applied draft that `report` displays. */
export function getSelectedRules(report: ReportState): RuleOverride {
  const draftText = report.isDraftApplied.value ? report.draft.value?.text : undefined;
  return {
    botId: report.bot.value.id,
    robotsDraft: draftText === undefined ? null : { origin: report.origin, text: draftText },
  };
}

/** Returns the `ruleOverride` with which `run` resumes under `rules`: null if they are its original rules. */
export const toRuleOverride = (rules: RuleOverride, run: Run): RuleOverride | null =>
  isSameRuleOverride(rules, getOriginalRules(run)) ? null : rules;
