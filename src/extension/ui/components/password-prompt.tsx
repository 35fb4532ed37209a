import type { JSX } from 'preact';
import type { Run } from '../../../core/model/run.ts';
import { getOrigin } from '../../../core/url/http-url.ts';
import { sendCommand } from '../../messages/commands.ts';
import { CredentialInput, HeadersInput, parseCredentialFields } from './credential-input.tsx';

/** Renders a credentials form if `run` is stopped with the cause `needs-password`, and nothing otherwise. */
export function PasswordPrompt({ run, onError }: { run: Run; onError: (error: unknown) => void }): JSX.Element | null {
  if (run.stopReason?.cause !== 'needs-password') return null;
  const { basicAuth, hasCustomHeaders, startUrl } = run.settings;
  // After a rejected password, the headers are still in memory.
  const needsHeaders = hasCustomHeaders && !run.stopReason.isRejected;
  function handleSubmit(event: Event): void {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const result = parseCredentialFields(new FormData(form));
    if ('error' in result) return onError(new Error(result.error));
    const { credentials } = result;
    if (basicAuth && credentials?.user === undefined) form.querySelector('input')!.focus();
    else if (needsHeaders && !credentials?.headers) form.querySelector('textarea')!.focus();
    else sendCommand('resume-crawl', { runId: run.id, credentials }).catch(onError);
  }
  return (
    <form class="password-prompt" aria-label="Password" onSubmit={handleSubmit}>
      <p>Sign in to {getOrigin(startUrl)}</p>
      {basicAuth && (
        <>
          <label>
            User <CredentialInput name="user" />
          </label>
          <label>
            Password <CredentialInput name="password" />
          </label>
        </>
      )}
      {needsHeaders && (
        <label class="headers">
          Custom headers <HeadersInput />
        </label>
      )}
      <button class="primary">Resume</button>
    </form>
  );
}
