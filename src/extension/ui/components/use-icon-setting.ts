import { useEffect, useState } from 'preact/hooks';
import { getErrorMessage } from '../../messages/commands.ts';
import {
  type IconSettings,
  loadIconSettings,
  saveIconSettings,
  watchIconSettings,
} from '../../storage/icon-settings.ts';

interface IconSettingState {
  /** Null until the setting has been loaded. */
  setting: IconSettings | null;
  error: string | null;
  saveSetting: (setting: IconSettings) => void;
}

export function useIconSetting(): IconSettingState {
  const [setting, setSetting] = useState<IconSettings | null>(null);
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    loadIconSettings().then(setSetting, (cause: unknown) =>
      setError(`The choice could not be read: ${getErrorMessage(cause)}`),
    );
    return watchIconSettings(setSetting);
  }, []);

  function saveSetting(newSetting: IconSettings): void {
    setSetting(newSetting);
    setError(null);
    saveIconSettings(newSetting).catch((cause: unknown) => {
      setSetting(setting);
      setError(`The choice could not be saved: ${getErrorMessage(cause)}`);
    });
  }
  return { setting, error, saveSetting };
}
