import type { Audit } from '../audit/audit.ts';
import type { RobotsSuggestion } from '../audit/robots-suggestion/suggest-robots-rules.ts';

export type Severity = 'error' | 'warning' | 'info';

/** One occurrence of a finding. */
export interface FindingInstance {
  url: string;
  /** A short sentence that describes the problem at `url` and quotes the evidence. */
  detail: string;
}

export interface KeyedFindingInstance extends FindingInstance {
  /** Identifies the instance across runs and wordings: the rule id, the URL's identity, and its index for that URL. */
  key: string;
}

/** The parts of a finding that depend on the site. `severity` replaces that of the rule. */
export type FindingAdvice = Partial<RobotsSuggestion & { severity: Severity }>;

export interface FindingRule {
  id: string;
  severity: Severity;
  title: string;
  /** The impact of the problem. */
  why: string;
  fix: string;
  /** Returns sentences that are appended to `fix` for this audit, such as the setting of the site's platform, or null. */
  getFixDetail?: (audit: Audit, instances: readonly FindingInstance[]) => string | null;
  /** The URL of the documentation for this behaviour. */
  source: string;
  /** Set if the rule is a heuristic. Its findings are labelled "likely". */
  likely?: true;
  /** Returns the violations in `audit`, or an empty array if there are none. Must be a pure function. */
  findInstances: (audit: Audit) => FindingInstance[];
  /** Called only if there are violations. Must be a pure function. */
  getAdvice?: (audit: Audit) => FindingAdvice;
}

export interface Finding
  extends Omit<FindingRule, 'findInstances' | 'getAdvice' | 'getFixDetail'>, Partial<RobotsSuggestion> {
  instances: KeyedFindingInstance[];
}

export const getFindingTitle = ({ title, likely }: Finding): string => (likely ? `${title} (likely)` : title);
