import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getMuteHost } from '../../../storage/mutes.ts';
import { MutedFindings } from '../../components/mute-controls.tsx';
import { getCachedMuteResult } from '../pages/findings-cache.ts';

/** Lists the mutes of the site of `audit`, each with a button that removes it. */
export function SiteMutes({ audit }: { audit: Audit }): JSX.Element {
  const { mutes } = getCachedMuteResult(audit);
  return <MutedFindings mutes={mutes} baseUrl={audit.view.resolvedStartUrl} muteHost={getMuteHost(audit)} />;
}
