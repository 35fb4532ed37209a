import type { Dialect } from './dialects.ts';
import { isStandardLine, type RobotsField, type RobotsFile, type RobotsLine } from './parse-robots.ts';

export interface RobotsGroup {
  /** The group's User-agent lines. `token` is lower-case, and empty if the value contains no valid token. */
  agents: { token: string; line: number }[];
  /** Allow and Disallow lines. */
  rules: RobotsLine[];
  /** Other records, such as Crawl-delay and Content-Signal. */
  otherRecords: RobotsLine[];
}

/** Returns the field as which `dialect` interprets `line`. */
const getDialectField = (dialect: Dialect, line: RobotsLine): RobotsField =>
  dialect.isLenient || isStandardLine(line) ? line.field : 'other';

function parseGroups(file: RobotsFile, dialect: Dialect): RobotsGroup[] {
  const groups: RobotsGroup[] = [];
  let isInAgentList = false;
  for (const line of file.lines) {
    const field = getDialectField(dialect, line);
    if (field === 'user-agent') {
      if (!isInAgentList) groups.push({ agents: [], rules: [], otherRecords: [] });
      isInAgentList = true;
      const token = dialect.tokenPattern.exec(line.value.toLowerCase())?.[0] ?? '';
      groups.at(-1)!.agents.push({ token, line: line.lineNumber });
    } else if (field === 'allow' || field === 'disallow') {
      isInAgentList = false;
      groups.at(-1)?.rules.push(line);
    } else {
      if (dialect.agentListTerminators.includes(line.kind)) isInAgentList = false;
      if (field === 'other' && line.kind === 'record') groups.at(-1)?.otherRecords.push(line);
    }
  }
  return groups;
}

const groupCache = new WeakMap<RobotsFile, Map<Dialect, RobotsGroup[]>>();

/** Returns the groups of `file` in `dialect`. The result is cached, because many bots share a dialect. */
export const getRobotsGroups = (file: RobotsFile, dialect: Dialect): RobotsGroup[] =>
  groupCache.getOrInsertComputed(file, () => new Map()).getOrInsertComputed(dialect, () => parseGroups(file, dialect));

export const filterGroupsByToken = (groups: RobotsGroup[], token: string): RobotsGroup[] =>
  groups.filter(({ agents }) => agents.some((agent) => agent.token === token));

/**
 * Returns the first Crawl-delay, in seconds, after the User-agent line of `token`, or null. An earlier Crawl-delay
 * belongs to another crawler.
 */
export function findCrawlDelay(groups: RobotsGroup[], token: string): number | null {
  for (const { agents, otherRecords } of filterGroupsByToken(groups, token)) {
    const agentLineNumber = agents.find((agent) => agent.token === token)!.line;
    const delayLine = otherRecords.find((line) => line.lineNumber > agentLineNumber && line.key === 'crawl-delay');
    const delaySeconds = Number.parseFloat(delayLine?.value.replace(',', '.') ?? '');
    if (delaySeconds >= 0) return delaySeconds;
  }
  return null;
}
