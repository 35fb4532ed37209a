import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type IconSettings, parseSiteHost } from '../../storage/icon-settings.ts';
import { useIconSetting } from './use-icon-setting.ts';
import './icon-status-field.css';

const SCOPE_OPTIONS: [IconSettings['scope'], string][] = [
  ['off', 'Off'],
  ['sites', 'On chosen sites'],
  ['all', 'On all sites'],
];

function SiteList({ sites, onChange }: { sites: string[]; onChange: (sites: string[]) => void }): JSX.Element {
  const inputRef = useRef<HTMLInputElement>(null);
  const [validationError, setValidationError] = useState('');

  function addSites(): void {
    const input = inputRef.current!;
    const enteredSites = input.value.split(/[\s,]+/).filter(Boolean);
    const invalidSite = enteredSites.find((text) => parseSiteHost(text) === null);
    if (invalidSite !== undefined || enteredSites.length === 0) {
      return setValidationError(
        `${invalidSite ? `“${invalidSite}” is not a site. ` : ''}Type a site such as example.com or localhost:3000.`,
      );
    }
    onChange([...new Set([...sites, ...enteredSites.map((text) => parseSiteHost(text)!)])]);
    input.value = '';
  }

  function removeSite(site: string): void {
    onChange(sites.filter((otherSite) => otherSite !== site));
    inputRef.current!.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // By default, Enter submits an enclosing form.
    event.preventDefault();
    addSites();
  }

  return (
    <div class="sites">
      <div class="add">
        <input
          ref={inputRef}
          aria-label="Site to add"
          aria-invalid={validationError !== ''}
          placeholder="example.com"
          autocomplete="off"
          spellcheck={false}
          onInput={() => setValidationError('')}
          onKeyDown={onKeyDown}
        />
        <button type="button" onClick={addSites}>
          Add site
        </button>
      </div>
      {validationError && <p role="alert">{validationError}</p>}
      {sites.length === 0 ? (
        <p class="muted">No site is chosen yet.</p>
      ) : (
        <ul class="rows" aria-label="Chosen sites">
          {sites.map((site) => (
            <li key={site}>
              <code>{site}</code>
              <button type="button" aria-label={`Remove ${site}`} onClick={() => removeSite(site)}>
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/**
 * Renders the setting for the sites on which the toolbar icon shows a status. Loads the setting and saves each change
 * immediately.
 */
export function IconStatusField(): JSX.Element {
  const { setting, error, saveSetting } = useIconSetting();
  return (
    <fieldset class="icon-status-field" disabled={!setting}>
      <legend>Status on the icon</legend>
      <p class="muted">
        The toolbar icon shows whether each page you visit can be indexed. It is off by default, because it requests
        robots.txt from the sites you visit, and the page again, without cookies, where your copy may differ from a
        crawler’s. It does nothing in private windows.
      </p>
      <div class="scopes">
        {SCOPE_OPTIONS.map(([scope, label]) => (
          <label key={scope}>
            <input
              type="radio"
              name="icon-scope"
              value={scope}
              checked={setting?.scope === scope}
              onChange={() => saveSetting({ ...setting!, scope })}
            />
            {label}
          </label>
        ))}
      </div>
      {setting?.scope === 'sites' && (
        <SiteList sites={setting.sites} onChange={(sites) => saveSetting({ ...setting, sites })} />
      )}
      {error && <p role="alert">{error}</p>}
    </fieldset>
  );
}
