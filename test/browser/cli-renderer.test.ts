import { existsSync, readdirSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTestDirectory } from '../../scripts/temp-directory.ts';
import {
  createHtmlResponse,
  createPageResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { MAIN_PATH, runCli, waitForProcessResult } from '../unit/cli/run-cli.ts';
import { createBrowserScript } from './browser-script.ts';
import { findDescendantProcesses, isProcessRunning } from './process-list.ts';

const createShellResponse = (source: string) =>
  createHtmlResponse(`<!doctype html><title>App</title><div id="app"></div><script>${source}</script>`);
const getCrawlArgs = (origin: string) => ['crawl', `${origin}/`, '--json'];

describe.runIf(process.platform === 'linux')('the command line’s browser', () => {
  test.for([
    [
      'no browser is installed',
      () => ({ CHROME_PATH: '', PATH: '', XDG_DATA_HOME: createTestDirectory() }),
      'No browser was found',
    ],
    ['the browser exits', () => ({ CHROME_PATH: createBrowserScript('exit 3') }), 'it exited with status 3'],
    ['CHROME_PATH is wrong', () => ({ CHROME_PATH: createTestDirectory() }), 'not an executable file'],
  ] as const)('prints one line and reports shells as unknown if %s', async ([, createEnv, expectedCause]) => {
    await using site = await startTestServer({
      '/': createPageResponse(renderLinks('/a', '/b')),
      '/a': createShellResponse("app.append('a')"),
      '/b': createShellResponse("app.append('b')"),
    });
    const { stdout, stderr } = await runCli(getCrawlArgs(site.origin), '', createEnv());
    expect(stderr.split('\n').filter((line) => line.includes('Chrome, Chromium or Edge'))).toEqual([
      expect.stringContaining(expectedCause),
    ]);
    const expectedShell = { reason: 'needs-rendering', index: 'unknown', rendered: false };
    expect(JSON.parse(stdout).pages).toMatchObject([{ index: 'yes' }, expectedShell, expectedShell]);
  });

  test('does not start for a site without scripts', async () => {
    const browserPath = createBrowserScript('touch "$(dirname "$0")/started"');
    await using site = await startTestServer({
      '/': createPageResponse(renderLinks('/a')),
      '/a': createPageResponse(),
    });
    const { stdout } = await runCli(getCrawlArgs(site.origin), '', { CHROME_PATH: browserPath });
    expect(JSON.parse(stdout).pages).toHaveLength(2);
    expect(existsSync(join(dirname(browserPath), 'started'))).toBe(false);
  });

  test.for(['none', 'SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const)(
    'leaves no process or temporary file (signal: %s)',
    async (signalName) => {
      const tempDirectory = createTestDirectory();
      let browserPids: number[] = [];
      await using site = await startTestServer({
        '/': createPageResponse(renderLinks('/app')),
        '/app': createShellResponse("fetch('/data')"),
        '/data': () => {
          browserPids = findDescendantProcesses(child.pid!);
          if (signalName === 'none') return createTextResponse('data');
          // A terminal signals the whole process group.
          process.kill(-child.pid!, signalName);
          return undefined;
        },
      });
      const child = spawn(process.execPath, [MAIN_PATH, ...getCrawlArgs(site.origin)], {
        detached: true,
        env: { ...process.env, TMPDIR: tempDirectory, NODE_DISABLE_COMPILE_CACHE: '1' },
      });
      const { stdout } = await waitForProcessResult(child);
      if (signalName !== 'SIGKILL') expect(JSON.parse(stdout).pages[0]).toMatchObject({ index: 'yes' });
      expect(browserPids.length).toBeGreaterThan(1);
      await expect.poll(() => browserPids.filter(isProcessRunning)).toEqual([]);
      expect(readdirSync(tempDirectory)).toEqual([]);
    },
  );
});
