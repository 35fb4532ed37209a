import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { PROJECT_ROOT } from '../../scripts/project.ts';
import { createTempClone, runInCleanEnvironment } from '../../scripts/temp-clone.ts';
import { createTestDirectory } from '../../scripts/temp-directory.ts';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { createHeadlessBrowserScript } from './browser-script.ts';
import { waitForFirefoxVerdict } from './firefox-driver.ts';
import { launchFirefox } from './firefox-harness.ts';
import { firefoxPath } from './firefox-launch.ts';
import { launchExtension, waitForVerdict } from './harness.ts';

const INSTALL_TIMEOUT_MS = 600_000;
const BROWSERS = ['chrome', 'firefox'];
const RELEASE_NAME = `crawlsight-${packageJson.version}`;
const cloneDirectory = mkdtempSync(join(tmpdir(), 'crawlsight-'));
const getZipPath = (browser: string, directory = cloneDirectory) =>
  join(directory, `dist/release/${RELEASE_NAME}-${browser}.zip`);
const readZipFiles = (browser: string) => unzipSync(readFileSync(getZipPath(browser)));

beforeAll(async () => {
  await createTempClone(cloneDirectory);
  await runInCleanEnvironment(cloneDirectory, ['npm', 'run', 'release'], { TZ: 'Pacific/Kiritimati' });
  await runInCleanEnvironment(cloneDirectory, ['npm', 'pack']);
}, INSTALL_TIMEOUT_MS);
afterAll(() => rmSync(cloneDirectory, { recursive: true, force: true }));

test('a later build in another directory, time zone and locale is byte-identical', async () => {
  const otherCloneDirectory = createTestDirectory();
  await createTempClone(otherCloneDirectory);
  symlinkSync(join(PROJECT_ROOT, 'node_modules'), join(otherCloneDirectory, 'node_modules'), 'junction');
  await runInCleanEnvironment(otherCloneDirectory, ['npm', 'run', 'release'], {
    TZ: 'America/Los_Angeles',
    LC_ALL: 'tr_TR.UTF-8',
  });
  const computeZipDigests = (directory: string) =>
    BROWSERS.map((browser) => hash('sha256', readFileSync(getZipPath(browser, directory))));
  expect(computeZipDigests(otherCloneDirectory)).toEqual(computeZipDigests(cloneDirectory));
});

test.each(BROWSERS)('the %s zip contains the project licence and the licences of the bundled packages', (browser) => {
  const files = readZipFiles(browser);
  const readZipText = (name: string) => new TextDecoder().decode(files[name]);
  expect(readZipText('LICENSE.txt')).toBe(readFileSync(join(PROJECT_ROOT, 'LICENSE'), 'utf8'));
  const notices = readZipText('THIRD-PARTY-NOTICES.txt');
  for (const name of ['preact', 'fast-xml-parser', 'webextension-polyfill', 'entities', 'diff']) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  }
  expect(notices).toContain('Mozilla Public License Version 2.0');
  expect(notices).not.toMatch(/^vitest |\(undefined\)|By undefined/m);
});

test('web-ext lint finds no error', async () => {
  const lintArgs = ['lint', '--no-config-discovery', '--output=json', '--source-dir=dist/firefox'];
  const output = await runInCleanEnvironment(cloneDirectory, [
    process.execPath,
    'node_modules/web-ext/bin/web-ext.js',
    ...lintArgs,
  ]);
  expect(JSON.parse(output).errors).toEqual([]);
});

test('the Chrome zip works in a clean profile', async () => {
  await using site = await startTestServer({ '/': createPageResponse('<p>Tea.</p>') });
  await using harness = await launchExtension({ extensionDir: createTestDirectory(readZipFiles('chrome')) });
  const { popup } = await harness.openPopup(site.origin);
  expect(await waitForVerdict(popup)).toMatchObject({ reason: 'indexable' });
});

test.runIf(firefoxPath)('the Firefox zip works in a clean profile', async () => {
  await using site = await startTestServer({ '/': createPageResponse('<p>Tea.</p>') });
  await using firefox = await launchFirefox({ extensionDir: getZipPath('firefox') });
  const { popup } = await firefox.openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toMatchObject({ reason: 'indexable' });
});

describe.runIf(process.platform === 'linux').each([
  ['the tarball', join(cloneDirectory, `${RELEASE_NAME}.tgz`)],
  ['a git URL', `git+${pathToFileURL(cloneDirectory).href}`],
])('installed from %s', (_, source) => {
  test.for(['in a project', 'globally'])(
    '%s, the check and open commands work',
    { timeout: INSTALL_TIMEOUT_MS },
    async (installScope) => {
      const directory = createTestDirectory({ 'package.json': '{}' });
      const isGlobal = installScope === 'globally';
      const installCommand = ['npm', 'install', ...(isGlobal ? ['--global'] : []), source];
      await runInCleanEnvironment(directory, installCommand, { npm_config_prefix: directory });
      const cliPath = join(directory, isGlobal ? 'bin' : 'node_modules/.bin', 'crawlsight');

      await using site = await startTestServer({
        '/': createPageResponse('<p>Tea.</p>'),
        '/start': createPageResponse(),
      });
      const report = JSON.parse(await runInCleanEnvironment(directory, [cliPath, 'check', site.origin, '--json']));
      expect(report.pages[0].reason).toBe('indexable');

      // The `open` command requests the URL only after the browser has loaded the extension.
      const env = {
        ...process.env,
        DISPLAY: 'unused',
        XDG_DATA_HOME: directory,
        CHROME_PATH: await createHeadlessBrowserScript(),
      };
      const child = spawn(cliPath, ['open', `${site.origin}/start`], {
        cwd: directory,
        env,
        stdio: ['ignore', 'pipe', 2],
      });
      onTestFinished(() => void child.kill());
      const exitEvent = once(child, 'exit');
      await Promise.race([once(child.stdout!, 'data'), exitEvent]);
      await expect.poll(site.getPaths).toContain('/start');
      child.kill('SIGINT');
      expect(await exitEvent).toEqual([0, null]);
    },
  );
});

test(
  'the installed tarball type-checks and runs the example of docs/library.md',
  { timeout: INSTALL_TIMEOUT_MS },
  async () => {
    const example = /```ts\n(.*?)```/s.exec(readFileSync(join(PROJECT_ROOT, 'docs/library.md'), 'utf8'))![1]!;
    const compilerOptions = { strict: true, module: 'nodenext', noEmit: true, types: ['node'], skipLibCheck: true };
    const directory = createTestDirectory({
      'package.json': '{ "type": "module" }',
      'tsconfig.json': JSON.stringify({ compilerOptions }),
      'example.test.ts': example,
      'types.ts': `import { crawlSite } from 'crawlsight';
      // @ts-expect-error
      await crawlSite('https://a.test/', { pace: 'fast' });`,
    });
    await runInCleanEnvironment(directory, ['npm', 'install', join(cloneDirectory, `${RELEASE_NAME}.tgz`)]);
    for (const name of ['vitest', '@types']) {
      symlinkSync(join(PROJECT_ROOT, 'node_modules', name), join(directory, 'node_modules', name), 'junction');
    }
    const compiler = [process.execPath, join(PROJECT_ROOT, 'node_modules/typescript/bin/tsc')];
    await runInCleanEnvironment(directory, compiler);
    await runInCleanEnvironment(directory, [
      ...compiler,
      '--ignoreConfig',
      '--noEmit',
      'node_modules/crawlsight/dist/cli/index.d.ts',
    ]);

    await using site = await startTestServer({ '/pricing': createPageResponse('<p>Tea.</p>') });
    const vitest = [process.execPath, join(PROJECT_ROOT, 'node_modules/vitest/vitest.mjs'), 'run'];
    expect(await runInCleanEnvironment(directory, vitest, { APP_ORIGIN: site.origin, NO_COLOR: '1' })).toMatch(
      /Tests +1 passed/,
    );
    expect(site.getPaths()).toContain('/pricing');
  },
);
