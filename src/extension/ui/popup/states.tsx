import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { getErrorMessage } from '../../messages/commands.ts';
import { EmptyState } from '../components/empty-state.tsx';
import { requestSiteAccess } from './current-tab.ts';
import { startSession } from './session.ts';

export function PopupLoading({
  pendingResource = 'robots.txt and the page',
}: {
  pendingResource?: string;
}): JSX.Element {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      Reading {pendingResource}…
    </div>
  );
}

export function CheckErrorState({ message, onRetry }: { message: string; onRetry: () => void }): JSX.Element {
  return (
    <EmptyState icon="warning" title="Crawlsight could not finish the check">
      <p>The error is in Crawlsight, and says nothing about the site.</p>
      <code class="quote">{message}</code>
      <button onClick={onRetry}>Try again</button>
    </EmptyState>
  );
}

const LOCAL_FILE_ADVICE = 'To check a file from this computer, serve its directory and open it on localhost.';

const UNSUPPORTED_PAGE_MESSAGES = {
  'browser-page': ['This is one of the browser’s own pages', 'Open a website and click the icon again.'],
  file: ['This is a file on your computer', LOCAL_FILE_ADVICE],
  hidden: ['This is a browser page or a local file', `Open a website and click the icon again. ${LOCAL_FILE_ADVICE}`],
} as const;

export function UnsupportedPageState({ kind }: { kind: keyof typeof UNSUPPORTED_PAGE_MESSAGES }): JSX.Element {
  const [title, advice] = UNSUPPORTED_PAGE_MESSAGES[kind];
  return (
    <EmptyState icon="info" title={title}>
      <p>Crawlers reach only http and https URLs. {advice}</p>
    </EmptyState>
  );
}

export function PermissionDeniedState(): JSX.Element {
  const errorMessage = useSignal<string | null>(null);
  const requestAccess = (): Promise<unknown> =>
    requestSiteAccess().then(
      (isGranted) => (isGranted ? startSession() : void (errorMessage.value = 'Access was not granted.')),
      (error: unknown) => (errorMessage.value = getErrorMessage(error)),
    );
  return (
    <EmptyState icon="lock" title="Crawlsight has no access to this site">
      <p>It needs access to read robots.txt, redirects and headers. It requests nothing until you ask for a check.</p>
      <button class="primary" onClick={requestAccess}>
        Allow access to sites
      </button>
      <p role="alert">{errorMessage}</p>
    </EmptyState>
  );
}
