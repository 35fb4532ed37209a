import type { JSX } from 'preact';
import { formatCount } from '../../../../core/text/text-format.ts';
import { isIconEnabledForUrl, parseSiteHost } from '../../../storage/icon-settings.ts';
import { Note } from '../../components/note.tsx';
import { useIconSetting } from '../../components/use-icon-setting.ts';
import { popupSession } from '../session.ts';
import './icon-switch.css';

/** Renders the per-site toggle for the icon status. Renders nothing in a private tab, whose site must not be stored. */
export function IconSwitch(): JSX.Element | null {
  const { setting, error, saveSetting } = useIconSetting();
  const tab = popupSession.value;
  if (tab.kind !== 'web' || tab.isPrivate) return null;
  const site = parseSiteHost(tab.url);
  if (!setting || !site) return null;

  const isEnabledForAllSites = setting.scope === 'all';
  const otherSites = setting.sites.filter((otherSite) => otherSite !== site);
  const enablesOtherSites = setting.scope === 'off' && otherSites.length > 0;
  const setSiteEnabled = (isEnabled: boolean): void => {
    const sites = isEnabled ? [...otherSites, site] : otherSites;
    saveSetting({ scope: sites.length > 0 ? 'sites' : 'off', sites });
  };
  return (
    <>
      <label class="icon-switch">
        <input
          type="checkbox"
          checked={isIconEnabledForUrl(setting, tab.url)}
          disabled={isEnabledForAllSites}
          onChange={({ currentTarget }) => setSiteEnabled(currentTarget.checked)}
        />
        Show status on the icon for this site
        {isEnabledForAllSites && <span class="muted">(on for all in settings)</span>}
        {enablesOtherSites && (
          <span class="muted" title={otherSites.join(', ')}>
            (and {formatCount(otherSites.length, 'other chosen site')})
          </span>
        )}
      </label>
      {error && <Note>{error}</Note>}
    </>
  );
}
