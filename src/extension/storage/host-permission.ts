import browser from 'webextension-polyfill';

const hasOriginPermission = (originPattern: string): Promise<boolean> =>
  browser.permissions.contains({ origins: [`${originPattern}/*`] });

/**
 * Returns true if the extension has host permission for the URL. Firefox match patterns cannot include a port, and
 * Chromium may grant a single port.
 */
export const hasHostPermission = async ({ protocol, hostname, origin }: URL): Promise<boolean> =>
  (await hasOriginPermission(`${protocol}//*`)) ||
  (await hasOriginPermission(`${protocol}//${hostname}`)) ||
  hasOriginPermission(origin).catch(() => false);
