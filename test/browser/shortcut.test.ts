import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';

// Key events sent over the DevTools protocol go to the page and do not trigger browser shortcuts, so this test needs an
// X server.
const hasX11Tools = !spawnSync('Xvfb', ['-help']).error && !spawnSync('xdotool', ['version']).error;

test.runIf(hasX11Tools)('the shortcut opens the popup (needs Xvfb and xdotool)', async () => {
  const xServer = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp']);
  onTestFinished(() => void xServer.kill());
  const display = `:${String((await once(xServer.stdout, 'data'))[0]).trim()}`;
  const runXdotool = (...args: string[]) =>
    spawnSync('xdotool', args, { env: { ...process.env, DISPLAY: display } }).status;

  await using site = await startTestServer({ '/': createPageResponse('<p>Tea.</p>', { title: 'Teahouse' }) });
  await using harness = await launchExtension({ display });
  await (await harness.browser.newPage()).goto(site.origin);
  const focusBrowserWindow = () => runXdotool('search', '--onlyvisible', '--name', 'Teahouse', 'windowfocus', '--sync');
  await expect.poll(focusBrowserWindow).toBe(0);
  runXdotool('key', manifest.commands._execute_action.suggested_key.default.toLowerCase());
  const popupTarget = await harness.browser.waitForTarget((target) =>
    target.url().endsWith(manifest.action.default_popup),
  );
  expect(await waitForVerdict(await popupTarget.asPage())).toMatchObject({ reason: 'indexable' });
});
