import type { Audit } from '../core/audit/audit.ts';
import type { MuteResult } from '../core/findings/mutes.ts';
import { maskTokensInJson } from '../core/formats/exports/token-mask.ts';
import type { Gate } from '../core/formats/gate/gate.ts';
import { type Report, toReport } from '../core/formats/json-report.ts';

export interface JobResult extends MuteResult {
  audit: Audit;
  gate: Gate | null;
}

/** `gate` is present if `baseline` or `failOn` was given. */
export type GatedReport = Report & { gate?: Gate };

export const createReport = ({ audit, findings, mutes, gate }: JobResult): GatedReport =>
  maskTokensInJson(audit, { ...toReport(audit, findings, mutes), ...(gate && { gate }) });
