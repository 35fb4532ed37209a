import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { computeExecutablePath, install } from '@puppeteer/browsers';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ensureBrowser } from '../../../../scripts/install-browser.ts';
import { createTestDirectory } from '../../../../scripts/temp-directory.ts';
import { getBrowser } from '../../../../src/node/browser/get-browser.ts';

const system = vi.hoisted(() => ({ release: '' }));

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>();
  const readMockedFile = (path, options) =>
    path === '/etc/os-release' ? system.release : fs.readFileSync(path, options);
  return { ...fs, readFileSync: readMockedFile };
});

vi.mock('@puppeteer/browsers', async (importOriginal) => ({
  ...(await importOriginal<object>()),
  resolveBuildId: async () => '156.0.1.2',
  install: vi.fn(async (options) => {
    const executablePath = computeExecutablePath(options);
    mkdirSync(dirname(executablePath), { recursive: true });
    writeFileSync(executablePath, '');
    return { executablePath };
  }),
}));

/** Mocks a Linux system whose `PATH` contains only `programs`, and returns their directory. */
function mockSystem(distributionId: string, uid: number, programs: Record<string, string> = {}) {
  const directory = createTestDirectory(programs);
  system.release = `NAME="Some Linux"\nID=${distributionId}\nID_LIKE=debian\n`;
  vi.spyOn(process, 'getuid').mockReturnValue(uid);
  vi.stubEnv('CHROME_PATH', '').stubEnv('PATH', directory).stubEnv('XDG_DATA_HOME', directory);
  return directory;
}

describe.runIf(process.platform === 'linux')('on Linux', () => {
  beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));
  afterEach(() => void vi.unstubAllEnvs().restoreAllMocks().clearAllMocks());

  test('uses an installed browser without logging', async () => {
    const directory = mockSystem('debian', 0, { chromium: '#!/bin/sh' });
    expect(await getBrowser()).toBe(join(directory, 'chromium'));
    expect(console.error).not.toHaveBeenCalled();
  });

  test("installs Debian's package as root on Debian", async () => {
    const aptScript =
      '#!/bin/sh\necho "$@" >> "$PATH/log"\n[ "$1" = install ] && /bin/cp "$PATH/apt-get" "$PATH/chromium"';
    const directory = mockSystem('debian', 0, { 'apt-get': aptScript });
    expect(await ensureBrowser()).toBe(join(directory, 'chromium'));
    expect(readFileSync(join(directory, 'log'), 'utf8')).toMatch(/^update.*\ninstall .* chromium\n$/);
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining("Debian's chromium"));
  });

  test('the shipped command never runs apt-get', async () => {
    const directory = mockSystem('debian', 0, { 'apt-get': '#!/bin/sh\necho "$@" >> "$PATH/log"' });
    expect(await getBrowser()).toContain(join(directory, 'crawlsight/browsers'));
    expect(() => readFileSync(join(directory, 'log'))).toThrow('ENOENT');
  });

  test('throws an error that suggests CHROME_PATH when apt-get fails', async () => {
    mockSystem('debian', 0, { 'apt-get': '#!/bin/sh\nexit 100' });
    await expect(ensureBrowser()).rejects.toThrow(/could not install chromium.*CHROME_PATH/);
  });

  test.each([
    ['debian', 1000],
    ['ubuntu', 0],
  ])('downloads Chrome for Testing once on %s as user %i', async (distributionId, uid) => {
    const directory = mockSystem(distributionId, uid);
    const executable = await ensureBrowser();
    expect(executable).toContain(join(directory, 'crawlsight/browsers'));
    expect(await getBrowser()).toBe(executable);
    expect(install).toHaveBeenCalledOnce();
    expect(console.error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('Downloading Chrome for Testing'));
  });

  test('throws an error that suggests CHROME_PATH when the download fails', async () => {
    mockSystem('fedora', 1000);
    vi.mocked(install).mockRejectedValueOnce(new Error('ENOTFOUND'));
    await expect(getBrowser()).rejects.toThrow(/Could not download.*ENOTFOUND.*CHROME_PATH/);
  });
});
