import type { Audit } from '../../../../core/audit/audit.ts';
import { getFindings } from '../../../../core/findings/catalogue.ts';
import type { Finding } from '../../../../core/findings/finding.ts';
import { applyMutes, type MuteResult } from '../../../../core/findings/mutes.ts';
import { selectSiteMutes, type StoredMute } from '../../../storage/mutes.ts';
import { storedMutes } from '../../state/stored-mutes.ts';

const findingsCache = new WeakMap<Audit, Finding[]>();
const muteResultCache = new WeakMap<StoredMute[], WeakMap<Audit, MuteResult>>();

/** Returns the findings of `audit` after the site's mutes. The rules run once per audit, for all views. */
export const getCachedMuteResult = (audit: Audit): MuteResult =>
  muteResultCache
    .getOrInsertComputed(storedMutes.value, () => new WeakMap())
    .getOrInsertComputed(audit, () =>
      applyMutes(findingsCache.getOrInsertComputed(audit, getFindings), selectSiteMutes(storedMutes.value, audit)),
    );
