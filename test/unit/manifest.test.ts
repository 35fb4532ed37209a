import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };

// Adding a permission can disable the extension on update until each user accepts it.
test('requests exactly the expected permissions', () => {
  const grants = Object.entries(manifest).filter(([key]) =>
    /permissions|content_scripts|web_accessible|externally/.test(key),
  );
  expect(Object.fromEntries(grants)).toEqual({
    permissions: [
      'scripting',
      'storage',
      'unlimitedStorage',
      'alarms',
      'webRequest',
      'declarativeNetRequestWithHostAccess',
      'contextMenus',
      '{{chrome}}.offscreen',
    ],
    host_permissions: ['http://*/*', 'https://*/*'],
  });
});

test('the privacy page documents exactly the requested permissions', () => {
  const privacyPage = readFileSync(new URL('../../docs/privacy.md', import.meta.url), 'utf8');
  const table = privacyPage.split('## Permissions')[1]!.split('\n## ')[0]!;
  const documentedPermissions = [...table.matchAll(/^\| (`.+?`) \| To .+/gm)].flatMap(([, names]) =>
    names!.replaceAll('`', '').split(', '),
  );
  const requestedPermissions = Object.entries(manifest).flatMap(([key, value]) =>
    key.endsWith('permissions') ? value : [],
  );
  expect(new Set(documentedPermissions)).toEqual(
    new Set(requestedPermissions.map((name) => name.replace(/^{{\w+}}\./, ''))),
  );
});

test.each(Object.entries({ ...manifest.icons, ...manifest.action.default_icon }))(
  'the %s px icon is a PNG of that size',
  (size, path) => {
    const png = readFileSync(new URL(`../../public/${path}`, import.meta.url));
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', +size, +size]);
  },
);
