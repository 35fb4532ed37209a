import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const FIXTURE_PATH = join(import.meta.dirname, '../../../fixtures/run-1.crawlsight');

test('a saved run prints the same report, and a recrawl with --since preserves the text of an unchanged page', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({
    '/': createPageResponse('<p>Oolong</p>', { headers: { ETag: '"a"', 'Set-Cookie': 'secret=1' } }),
  });
  const path = join(directory.path, 'run');
  const crawlArgs = ['crawl', site.origin, '--pace', 'owner', '--save-run', path];
  const { stdout } = await runCli(crawlArgs);
  expect(await runCli(['report', path])).toMatchObject({ status: 0, stdout });
  expect(await runCli([...crawlArgs, '--since', path])).toMatchObject({ status: 0 });
  const runFileText = gunzipSync(await readFile(path)).toString();
  expect(runFileText).toMatch(/"isRevalidated":true.*Oolong/s);
  expect(runFileText).not.toContain('secret');
});

test.each([
  [['report', import.meta.filename], 'not a Crawlsight run'],
  [['report', FIXTURE_PATH, '--save-json', FIXTURE_PATH], 'is the input'],
  [['crawl', 'localhost:1', '--since', FIXTURE_PATH], 'not of localhost:1'],
])('rejects %j', async (args, expectedMessage) => {
  expect(await runCli(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(expectedMessage) });
});
