import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { createTestDirectory } from '../../scripts/temp-directory.ts';
import { isProfileInUse } from '../../src/node/browser/profile.ts';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { createHeadlessBrowserScript } from './browser-script.ts';

const commandArgs = [packageJson.bin.crawlsight, 'open'];

describe.runIf(process.platform === 'linux')('crawlsight open', () => {
  test.each(['command', 'browser'])(
    'opens the URL, and shuts down cleanly when the %s quits',
    async (quittingProcess) => {
      await using site = await startTestServer({ '/start': createPageResponse() });
      const dataDirectory = createTestDirectory();
      const env = {
        ...process.env,
        DISPLAY: 'unused',
        XDG_DATA_HOME: dataDirectory,
        CHROME_PATH: await createHeadlessBrowserScript(),
      };
      const child = spawn(process.execPath, [...commandArgs, `${site.origin}/start`], { env });
      onTestFinished(() => void child.kill());
      await once(child.stdout, 'data');
      await expect.poll(site.getPaths).toContain('/start');
      const profileDirectory = join(dataDirectory, 'crawlsight/profile');
      expect(isProfileInUse(profileDirectory)).toBe(true);

      const browserPid = Number(readlinkSync(join(profileDirectory, 'SingletonLock')).split('-').at(-1));
      process.kill(quittingProcess === 'browser' ? browserPid : child.pid!, 'SIGINT');
      expect(await once(child, 'exit')).toEqual([0, null]);
      expect(isProfileInUse(profileDirectory)).toBe(false);
      const preferences = JSON.parse(readFileSync(join(profileDirectory, 'Default/Preferences'), 'utf8'));
      expect(preferences.profile.exit_type).toBe('Normal');
    },
  );

  test.each([
    [{}, /no display[^]*Load unpacked.*dist\/chrome/],
    [{ DISPLAY: 'unused', CHROME_PATH: '/no/such/browser' }, /CHROME_PATH is "\/no\/such\/browser"/],
  ])('reports why it cannot start with the environment %j', (env, expectedMessage) => {
    const { status, stderr } = spawnSync(process.execPath, commandArgs, { env, encoding: 'utf8' });
    expect(stderr).toMatch(expectedMessage);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(2);
  });
});
