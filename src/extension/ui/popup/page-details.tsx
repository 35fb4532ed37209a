import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../core/audit/audit.ts';
import { getVerdictsForAllBots } from '../../../core/audit/bot-verdicts.ts';
import { getStatusLevel } from '../../../core/presentation/labels.ts';
import { getMuteHost } from '../../storage/mutes.ts';
import { CrawlerView } from '../components/crawler-view.tsx';
import { FindingList } from '../components/finding-list.tsx';
import { MutedFindings } from '../components/mute-controls.tsx';
import type { PageCheck } from '../state/page-check.ts';
import { ChangeSinceCrawl } from './change-since-crawl.tsx';
import { getCheckedPageFindings } from './page-findings.ts';
import { AiAccessSection } from './sections/ai-access.tsx';
import { AllBotsSection } from './sections/all-bots.tsx';
import { AnnotationsSection } from './sections/annotations.tsx';
import { ArrivalSection } from './sections/arrival.tsx';
import { CanonicalSection } from './sections/canonical.tsx';
import { FormsSection } from './sections/forms.tsx';
import { RedirectsSection } from './sections/hops.tsx';
import { IconSwitch } from './sections/icon-switch.tsx';
import { LinksSection } from './sections/links.tsx';
import { RenderingSection } from './sections/rendering.tsx';
import { RobotsSection } from './sections/robots.tsx';
import { SitemapsSection } from './sections/sitemaps.tsx';
import { isPrivateSession, selectPopupBot } from './session.ts';

/**
 * Renders all sections below the three verdict answers. The module is loaded after the verdict is rendered, so it does
 * not delay the verdict.
 */
export function PageDetails({ check, audit }: { check: PageCheck; audit: Audit }): JSX.Element {
  const isBusy = check.isBusy.value;
  const verdicts = useMemo(() => getVerdictsForAllBots(audit, audit.start), [audit]);
  const { findings, mutes } = getCheckedPageFindings(audit);
  const muteHost = isPrivateSession() ? null : getMuteHost(audit);
  return (
    <>
      {check.tabId !== null && <ArrivalSection tabId={check.tabId} url={check.settings.startUrl} />}
      {!isPrivateSession() && <ChangeSinceCrawl audit={audit} />}
      {/* Expand errors if the verdict is positive, because a collapsed error is then easy to overlook. */}
      <FindingList
        findings={findings}
        muteHost={muteHost}
        baseUrl={audit.start.url}
        shouldExpandErrors={getStatusLevel(audit.start) === 'good'}
      />
      <MutedFindings mutes={mutes} baseUrl={audit.start.url} muteHost={muteHost} />
      <AiAccessSection isPublicOnly={check.isPublicOnly} page={audit.start} verdicts={verdicts} />
      <RenderingSection check={check} audit={audit} />
      <RobotsSection audit={audit} />
      <AllBotsSection audit={audit} verdicts={verdicts} onSelect={selectPopupBot} />
      <RedirectsSection audit={audit} isBusy={isBusy} />
      <CanonicalSection audit={audit} isBusy={isBusy} />
      <SitemapsSection audit={audit} isBusy={isBusy} onLoadMore={() => check.readMoreSitemaps()} />
      {/* The key reloads the text after a render. */}
      <CrawlerView
        key={audit.start.renderState}
        audit={audit}
        page={audit.start}
        sourceDescription="From Crawlsight’s own request, without your cookies. It is not stored."
        loadText={() => check.loadText()}
      />
      <LinksSection audit={audit} />
      <FormsSection audit={audit} />
      <AnnotationsSection audit={audit} />
      <IconSwitch />
    </>
  );
}
