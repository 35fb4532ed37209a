import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';

test('a row with a token is masked, and is requested only with --fetch-anyway', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-tokens-'));
  await using site = await startTestServer({ '/confirm': createPageResponse() });
  const [listPath, csvPath] = ['list.txt', 'results.csv'].map((name) => join(directory.path, name));
  await writeFile(listPath, `${site.origin}/confirm?token=${TOKEN}`);
  const command = ['list', listPath, '--pace', 'owner', '--json', '--save-csv', csvPath];

  const skippedResult = await runCli(command);
  expect(site.getPaths()).toEqual(['/robots.txt']);
  expect(skippedResult.stderr).toContain('--fetch-anyway');
  expect(JSON.parse(skippedResult.stdout).rows[0].url).toBe(`${site.origin}/confirm?token=REDACTED`);
  expect(skippedResult.stdout + (await readFile(csvPath, 'utf8'))).not.toContain(TOKEN);

  const fetchedResult = await runCli([...command, '--fetch-anyway']);
  expect(JSON.parse(fetchedResult.stdout).rows[0]).toMatchObject({
    url: `${site.origin}/confirm?token=${TOKEN}`,
    result: 'passed',
  });
});
