import type { ComparisonEvent } from '../../core/compare/user-agent-comparison.ts';

/** The name of the port for requesting a page as each bot. The requests stop when the port disconnects. */
export const USER_AGENT_PORT_NAME = 'user-agent-comparison';

/** The only message that the popup sends on the port. */
export interface UserAgentRequest {
  url: string;
  isPublicOnly: boolean;
}

export type UserAgentEvent = ComparisonEvent | { type: 'end'; error: string | null };
