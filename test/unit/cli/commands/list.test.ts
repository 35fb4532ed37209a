import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { createPageResponse, createRedirectResponse, startTestServer } from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const runList = (rows: string[], ...args: string[]) =>
  runCli(['list', '-', '--pace', 'owner', ...args], rows.join('\n'));

test('prints each row’s redirect hops and final URL, and reports an invalid row while processing the others', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const [inputPath, outputPath] = [join(directory.path, 'in.csv'), join(directory.path, 'out.csv')];
  await using newSite = await startTestServer({ '/new': createPageResponse() });
  await using oldSite = await startTestServer({ '*': createRedirectResponse(`${newSite.origin}/new`) });
  const { origin } = oldSite;
  await writeFile(
    inputPath,
    `Old,New\n${origin}/a,${newSite.origin}/new\nnonsense,\n${origin}/b,${newSite.origin}/b\n`,
  );
  const { status, stdout, stderr } = await runCli(['list', inputPath, '--save-csv', outputPath]);
  expect(status).toBe(0);
  expect(stderr).toContain('Row 3: “nonsense”');
  expect(stdout).toContain('1 passed, 1 failed, 0 unknown, 1 not read.');
  expect(stdout).toContain(`    301 ${origin}/b\n    200 ${newSite.origin}/new\n    Expected: ${newSite.origin}/b`);
  expect(await readFile(outputPath, 'utf8')).toContain('not at the expected URL');
  expect(JSON.parse((await runCli(['list', inputPath, '--json'])).stdout)).toMatchObject({
    rows: [
      { number: 2, result: 'passed' },
      { number: 4, result: 'failed', indexable: 'yes', asExpected: false },
    ],
    problems: [{ number: 3 }],
  });
  expect((await runCli(['list', inputPath, '--save-csv', inputPath])).stderr).toContain('is the input');
});

test.each([
  [['/'], 0],
  [['/', '/gone', '/walled'], 1],
  [['/', '/walled'], 2],
])('--fail-on-rows for %j exits %i', async (paths, status) => {
  await using site = await startTestServer({
    '/': createPageResponse(),
    '/walled': { status: 403, headers: { 'cf-mitigated': 'challenge' } },
  });
  expect(
    (
      await runList(
        paths.map((path) => site.origin + path),
        '--fail-on-rows',
      )
    ).status,
  ).toBe(status);
});

test('checks production URLs on staging, and requires --staging if the list has no staging URL', async () => {
  await using production = await startTestServer();
  await using site = await startTestServer({
    '/old': createRedirectResponse(`${production.origin}/new`),
    '/new': createPageResponse(),
  });
  const rows = [`${production.origin}/old,${production.origin}/new`];
  const args = ['--production', production.origin, '--fail-on-rows'];
  expect((await runList(rows, ...args)).stderr).toContain('--staging ORIGIN');
  expect((await runList(rows, ...args, '--staging', site.origin)).status).toBe(0);
  expect(production.getPaths()).toEqual([]);
});

test('prints the detected columns, and the column options override them', async () => {
  await using site = await startTestServer({
    '/old': createRedirectResponse('/a'),
    '/a': createPageResponse(),
    '/b': createPageResponse(),
  });
  const rows = ['Old site URL,New site URL,Canonical', `${site.origin}/old,b,a`];
  const detectedResult = await runList(rows, '--fail-on-rows');
  expect(detectedResult.status).toBe(1);
  expect(detectedResult.stdout).toContain('URLs: column 1 “Old site URL”. Expected targets: column 2 “New site URL”.');
  const selectedResult = await runList(
    rows,
    '--fail-on-rows',
    '--json',
    '--url-column',
    '1',
    '--target-column',
    'canonical',
  );
  expect([selectedResult.status, JSON.parse(selectedResult.stdout).columns]).toMatchObject([0, { url: 1, target: 3 }]);
  expect((await runList(rows, '--target-column', 'none')).stdout).toContain('Expected targets: none.');
  expect(await runList(rows, '--target-column', '9')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no column “9”'),
  });
});

test('the CSV contains every row in order, marks unparseable rows as unknown and has a hint for NFD', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({ '/a': createPageResponse() });
  const csvPath = join(directory.path, 'out.csv');
  const rows = ['Old,New', '=oops,/a', `${site.origin}/a,ask the client`, `${site.origin}/cafe\u0301,`];
  const { stdout } = await runList(rows, '--save-csv', csvPath);
  expect(stdout).toContain('0 passed, 1 failed, 1 unknown, 1 not read.');
  expect(stdout).toContain(`(NFC): ${site.origin}/café`);
  expect(parse(await readFile(csvPath), { bom: true, columns: true })).toMatchObject([
    {
      Row: '2',
      Address: "'=oops",
      'Expected URL': '/a',
      Indexable: 'unknown',
      Outcome: expect.stringContaining('Not read'),
    },
    { Row: '3', 'Expected URL': 'ask the client', Indexable: 'yes', 'As Expected': 'unknown' },
    { Row: '4', 'Status Code': '404', Hint: expect.stringContaining('NFD') },
  ]);
});

test('rejects an empty list', async () => {
  expect(await runList([])).toMatchObject({ status: 2, stdout: '' });
});

test('does not print a password from an unparseable row', async () => {
  const { stderr } = await runList(['ann:hunter2@tea.localhost/']);
  expect(stderr).toContain('tea.localhost');
  expect(stderr).not.toContain('hunter2');
});
