import type { JSX } from 'preact';
import { splitHeaderLines } from '../../../core/http/custom-headers.ts';
import { parseCredentialHeaders } from '../../../core/model/credentials.ts';
import type { Credentials, Settings } from '../../../core/model/settings.ts';

/**
 * Renders the user or password input. Both are text inputs, because browsers offer to save any password input
 * regardless of `autocomplete`. On a text input, `autocomplete="off"` excludes the value from form history and session
 * restore data.
 */
export function CredentialInput({ name, ...inputProps }: { name: 'user' | 'password'; id?: string }): JSX.Element {
  return (
    <input
      {...inputProps}
      name={name}
      class={`credential ${name}`}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      data-1p-ignore
      data-bwignore
      data-lpignore="true"
    />
  );
}

/** Renders the input for custom headers. `autocomplete="off"` excludes its value from session restore data. */
export function HeadersInput(controlProps: { id?: string }): JSX.Element {
  return (
    <textarea
      {...controlProps}
      name="headers"
      rows={2}
      wrap="off"
      placeholder="Cookie: preview=1"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
    />
  );
}

function readCredentialFields(formData: FormData): { user: string; password: string; headerLines: string[] } {
  const getText = (name: string): string => (formData.get(name) as string | null) ?? '';
  return {
    user: getText('user').trim(),
    password: getText('password'),
    headerLines: splitHeaderLines(getText('headers')),
  };
}

/** Returns the settings that record which credential fields of `formData` are filled in. */
export function getCredentialSettings(formData: FormData): Pick<Settings, 'basicAuth' | 'hasCustomHeaders'> {
  const { user, password, headerLines } = readCredentialFields(formData);
  return { basicAuth: user !== '' || password !== '', hasCustomHeaders: headerLines.length > 0 || undefined };
}

/** Returns the credentials in `formData`, which are undefined if every field is empty. The password is not trimmed. */
export function parseCredentialFields(
  formData: FormData,
): { credentials: Credentials | undefined } | { error: string } {
  const { user, password, headerLines } = readCredentialFields(formData);
  const { basicAuth, hasCustomHeaders } = getCredentialSettings(formData);
  if (!basicAuth && !hasCustomHeaders) return { credentials: undefined };
  const result = parseCredentialHeaders(headerLines, basicAuth);
  return 'error' in result ? result : { credentials: { ...(basicAuth && { user, password }), ...result } };
}
