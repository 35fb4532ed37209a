import { getRobotsFile, type RobotsRecord } from '../../model/robots-record.ts';
import { compileRules } from '../../parsers/robots/compile-rules.ts';
import { type Dialect, DIALECTS } from '../../parsers/robots/dialects.ts';
import { filterGroupsByToken, getRobotsGroups } from '../../parsers/robots/groups.ts';
import type { RobotsFile } from '../../parsers/robots/parse-robots.ts';
import type { Answer, BotProfile } from '../../verdict/bots/bot-profile.ts';
import { createRobotsPolicy, type RobotsAccess } from '../../verdict/robots-policy.ts';

/** An answer is stored as its index in this array. */
export const ANSWER_VALUES: readonly Answer[] = ['yes', 'no', 'unknown'];

/**
 * The rules that apply to a bot. Rule sets with the same `key` give the same answers, regardless of bot and line
 * numbers.
 */
export interface EffectiveRobotsRules {
  key: string;
  /** The line number of each rule, in order. */
  lines: number[];
  getAccess: (url: string) => RobotsAccess;
}

function createConstantRules(answer: Answer): EffectiveRobotsRules {
  const fixedAccess = { answer, line: 0 };
  return { key: answer, lines: [], getAccess: () => fixedAccess };
}

/**
 * Returns the rules for `token` under `dialect`. Dialects that derive the same rules and compare paths in the same way
 * share a `key`.
 */
function createDialectRules(
  file: RobotsFile,
  dialect: Dialect,
  token: string,
  getAccess: EffectiveRobotsRules['getAccess'],
): EffectiveRobotsRules {
  const lines = filterGroupsByToken(getRobotsGroups(file, dialect), token).flatMap(({ rules }) => rules);
  if (lines.length === 0) return createConstantRules('yes');
  const rules = lines.map((line) => compileRules(dialect, { ...line, lineNumber: 0 }));
  return {
    key: JSON.stringify([dialect.decodesEscapes, dialect.exemptsRobotsTxt, rules]),
    lines: lines.map(({ lineNumber }) => lineNumber),
    getAccess,
  };
}

/**
 * Returns rules whose `key` is the entire file body, because robots-parser does not expose the rules that it selected
 * and a disputed answer depends on two groups.
 */
function createLibraryRules(
  { body }: RobotsFile,
  token: string,
  getAccess: EffectiveRobotsRules['getAccess'],
): EffectiveRobotsRules {
  const lines = body.split(/\r\n?|\n/).flatMap((line, index) => (/allow\s*:/i.test(line) ? [index + 1] : []));
  return { key: `library ${token}\n${body}`, lines, getAccess };
}

const effectiveRulesCache = new WeakMap<RobotsRecord, Map<string, EffectiveRobotsRules>>();

export function getEffectiveRules(record: RobotsRecord, bot: BotProfile): EffectiveRobotsRules {
  const policy = createRobotsPolicy(record, bot);
  const getAccess = (url: string): RobotsAccess => policy.checkAccess(url);
  if (policy.observedRules) return createLibraryRules(getRobotsFile(record), bot.id, getAccess);
  const token = policy.rules?.token ?? null;
  if (token === null) return createConstantRules(getAccess(`${record.origin}/`).answer);
  return effectiveRulesCache
    .getOrInsertComputed(record, () => new Map())
    .getOrInsertComputed(`${bot.dialect} ${token}`, () =>
      bot.dialect === 'library'
        ? createLibraryRules(getRobotsFile(record), token, getAccess)
        : createDialectRules(getRobotsFile(record), DIALECTS[bot.dialect], token, getAccess),
    );
}
