import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';

/**
 * Returns a stored preference, or null until it is loaded. The value is reloaded when any extension page changes the
 * storage.
 */
export function usePreference<Value>(
  readPreference: () => Promise<Value>,
  onError: (error: unknown) => void,
): Value | null {
  const [value, setValue] = useState<Value | null>(null);
  useEffect(() => {
    const reloadValue = (): void => void readPreference().then(setValue, onError);
    reloadValue();
    browser.storage.local.onChanged.addListener(reloadValue);
    return () => browser.storage.local.onChanged.removeListener(reloadValue);
  }, []);
  return value;
}
