/** `headline` states the cause of a verdict. `fix` states the required action, or is null. */
export interface VerdictMessage {
  headline: string;
  fix: string | null;
}

export const createVerdictMessage = (headline: string, fix: string | null = null): VerdictMessage => ({
  headline,
  fix,
});
