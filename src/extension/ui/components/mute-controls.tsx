import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { AppliedMute } from '../../../core/findings/mutes.ts';
import { describeMuteScope, MUTES_TITLE } from '../../../core/presentation/mute-messages.ts';
import { formatCount } from '../../../core/text/text-format.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { saveMute, type StoredMute } from '../../storage/mutes.ts';
import { Disclosure } from './disclosure.tsx';
import { PaginatedList } from './paginated-list.tsx';
import { formatDisplayUrl } from './url-link.tsx';
import './mute-controls.css';

const FOCUS_FALLBACK_SELECTOR = 'button.mute, summary';

/** If `button` has the focus, moves it to the nearest remaining control after the button is removed. */
function transferFocus(button: HTMLButtonElement): void {
  if (document.activeElement !== button) return;
  const controls = [...document.querySelectorAll<HTMLElement>(FOCUS_FALLBACK_SELECTOR)];
  const index = controls.indexOf(button);
  const candidates = [...controls.slice(index + 1), ...controls.slice(0, index).reverse()];
  setTimeout(() => candidates.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true }));
}

/** Renders a button that adds `mute`, or removes it if `isMuted` is true. */
export function MuteButton({ isMuted = false, ...mute }: StoredMute & { isMuted?: boolean }): JSX.Element {
  const errorMessage = useSignal('');
  const buttonRef = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const button = buttonRef.current!;
    return () => transferFocus(button);
  }, []);
  const label = isMuted ? 'Unmute' : mute.url === null ? 'Mute for this site' : 'Mute URL';
  return (
    <>
      <button
        ref={buttonRef}
        class="mute"
        aria-label={`${label}: ${mute.id}${mute.url === null ? '' : ` at ${formatDisplayUrl(mute.url)}`}`}
        onClick={() =>
          saveMute(mute, !isMuted).catch((error: unknown) => (errorMessage.value = getErrorMessage(error)))
        }
      >
        {label}
      </button>
      {errorMessage.value && <span role="alert">{errorMessage}</span>}
    </>
  );
}

interface MutedFindingsProps {
  mutes: AppliedMute[];
  baseUrl: string;
  /** The site whose mutes can be removed, or null to render a read-only list. */
  muteHost: string | null;
}

export function MutedFindings({ mutes, baseUrl, muteHost }: MutedFindingsProps): JSX.Element | null {
  if (mutes.length === 0) return null;
  return (
    <div class="muted-findings">
      <Disclosure title={MUTES_TITLE} summary={formatCount(mutes.length, 'mute')}>
        <PaginatedList items={mutes}>
          {(mute) => (
            <li key={`${mute.id} ${mute.url}`}>
              <span>{mute.title ?? mute.id}</span>
              <span class="muted url">{describeMuteScope(mute, (url) => formatDisplayUrl(url, baseUrl))}</span>
              {muteHost !== null && <MuteButton host={muteHost} id={mute.id} url={mute.url} isMuted />}
            </li>
          )}
        </PaginatedList>
      </Disclosure>
    </div>
  );
}
