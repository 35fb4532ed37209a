import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { getHost, getPathAndQuery } from '../../../core/url/http-url.ts';
import { decodeUrlForDisplay } from '../../../core/url/url-display.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { Icon } from '../components/icon.tsx';
import { createLazyComponent } from '../components/lazy-component.tsx';
import { SettingsButton } from '../components/settings-button.tsx';
import type { PageCheck } from '../state/page-check.ts';
import { CopyReportButton } from './copy-report-button.tsx';
import { PageCheckResult } from './page-check-result.tsx';
import { popupSession, selectPopupBot, startSession } from './session.ts';
import { CheckErrorState, PermissionDeniedState, PopupLoading, UnsupportedPageState } from './states.tsx';

const BotPicker = createLazyComponent(async () => (await import('../components/bot-picker.tsx')).BotPicker);
const CrawlPreview = createLazyComponent(async () => (await import('./crawl-preview.tsx')).CrawlPreview);

/**
 * The crawl preview is deferred until the verdict is ready, to avoid delaying it, or until this timeout elapses on a
 * slow site.
 */
const hasPreviewDelayElapsed = signal(false);
setTimeout(() => (hasPreviewDelayElapsed.value = true), 400);

function Toolbar({ check }: { check: PageCheck }): JSX.Element {
  const { startUrl, fetchAnyway } = check.settings;
  const botId = check.botId.value;
  return (
    <>
      <span class="address" title={startUrl}>
        <span class="muted">{getHost(startUrl)}</span>
        {decodeUrlForDisplay(getPathAndQuery(startUrl))}
      </span>
      {botId && <BotPicker value={botId} onChange={selectPopupBot} />}
      <CopyReportButton check={check} />
      <button class="quiet" title="Check again" aria-label="Check again" onClick={() => startSession({ fetchAnyway })}>
        <Icon name="again" />
      </button>
    </>
  );
}

function PopupContent(): JSX.Element {
  const [error, resetError] = useErrorBoundary();
  const currentSession = popupSession.value;
  if (error)
    return <CheckErrorState message={getErrorMessage(error)} onRetry={() => startSession().then(resetError)} />;
  switch (currentSession.kind) {
    case 'loading':
      return <PopupLoading />;
    case 'error':
      return <CheckErrorState message={currentSession.message} onRetry={() => startSession()} />;
    case 'permission-denied':
      return <PermissionDeniedState />;
    case 'web':
      return <PageCheckResult check={currentSession.check} />;
    default:
      return <UnsupportedPageState kind={currentSession.kind} />;
  }
}

export function Popup(): JSX.Element {
  const currentSession = popupSession.value;
  return (
    <>
      <header class="toolbar">
        <img src="/icons/icon-32.png" width={16} height={16} alt="" />
        <h1 class={currentSession.kind === 'web' ? 'visually-hidden' : undefined}>Crawlsight</h1>
        {currentSession.kind === 'web' && currentSession.id === null && <span class="chip">Link</span>}
        {currentSession.kind === 'web' && <Toolbar check={currentSession.check} />}
        <SettingsButton />
      </header>
      <main>
        <PopupContent />
      </main>
      {/*
       * Omit the preview for a link: a crawl would treat the link as user-entered and allow requests to a private IP
       * address.
       */}
      {currentSession.kind === 'web' &&
        currentSession.id !== null &&
        currentSession.check.botId.value &&
        (hasPreviewDelayElapsed.value || currentSession.check.audit.value) && (
          <CrawlPreview
            tab={currentSession}
            botId={currentSession.check.botId.value}
            page={currentSession.check.audit.value?.start.record}
          />
        )}
    </>
  );
}
