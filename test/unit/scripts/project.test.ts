import { globSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isBuildRequired, isInstallRequired } from '../../../scripts/project.ts';
import { createTestDirectory } from '../../../scripts/temp-directory.ts';

const buildLockFile = (packages: object) => JSON.stringify({ packages });
const projectFiles = {
  'package-lock.json': buildLockFile({
    '': { version: '0.1.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/a-for-another-system': { version: '2.0.0', optional: true },
  }),
};

test('installs only when a locked package is missing or differs', () => {
  const createInstalledProject = (packages: object) =>
    createTestDirectory({ ...projectFiles, 'node_modules/.package-lock.json': buildLockFile(packages) });
  expect(isInstallRequired(createTestDirectory(projectFiles))).toBe(true);
  expect(isInstallRequired(createInstalledProject({}))).toBe(true);
  expect(isInstallRequired(createInstalledProject({ 'node_modules/a': { version: '1.0.0' } }))).toBe(true);
  expect(isInstallRequired(createInstalledProject({ 'node_modules/a': { version: '2.0.0' } }))).toBe(false);
});

test('never installs into a symlinked node_modules', () => {
  const directory = createTestDirectory(projectFiles);
  symlinkSync(createTestDirectory(), join(directory, 'node_modules'), 'junction');
  expect(isInstallRequired(directory)).toBe(false);
});

test.each([
  ['nothing changed', false, () => {}],
  ['a source changed', true, (directory) => writeFileSync(join(directory, 'src/core/a.ts'), 'new')],
  ['a source was deleted', true, (directory) => rmSync(join(directory, 'src/core/a.ts'))],
  ['a top-level static file was deleted', true, (directory) => rmSync(join(directory, 'public/a.txt'))],
  ['the manifest changed', true, (directory) => writeFileSync(join(directory, 'manifest.json'), '{}')],
  ['an output is missing', true, (directory) => rmSync(join(directory, 'dist/firefox'), { recursive: true })],
])('when %s, a build is needed: %s', (_, expected, applyChange) => {
  const files = [
    'src/core/a.ts',
    'public/a.txt',
    'manifest.json',
    'dist/chrome/manifest.json',
    'dist/firefox/manifest.json',
    'dist/cli/crawlsight.js',
  ];
  const directory = createTestDirectory(Object.fromEntries(files.map((name) => [name, ''])));
  for (const path of globSync('**', { cwd: directory })) utimesSync(join(directory, path), 1000, 1000);
  applyChange(directory);
  expect(isBuildRequired(directory)).toBe(expected);
});
