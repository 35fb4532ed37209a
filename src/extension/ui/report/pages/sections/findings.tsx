import type { JSX } from 'preact';
import { isSameUrl } from '../../../../../core/url/url-identity.ts';
import { getMuteHost } from '../../../../storage/mutes.ts';
import { FindingList } from '../../../components/finding-list.tsx';
import { MutedFindings } from '../../../components/mute-controls.tsx';
import { getCachedMuteResult } from '../findings-cache.ts';
import { useDeferredAudit } from '../use-deferred-audit.ts';
import type { PageSectionProps } from './section-props.ts';

export function FindingsSection({ audit, page }: PageSectionProps): JSX.Element {
  const { findings: siteFindings, mutes } = getCachedMuteResult(useDeferredAudit(audit));
  const findings = siteFindings
    .map((finding) => ({ ...finding, instances: finding.instances.filter(({ url }) => isSameUrl(url, page.url)) }))
    .filter(({ instances }) => instances.length > 0);
  const pageMutes = mutes.filter(({ url, urlCount }) => urlCount > 0 && (url === null || isSameUrl(url, page.url)));
  const sharedProps = { baseUrl: page.url, muteHost: getMuteHost(audit) };
  return (
    <>
      <FindingList findings={findings} shouldExpandErrors {...sharedProps} />
      <MutedFindings mutes={pageMutes} {...sharedProps} />
    </>
  );
}
