import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createPageResponse, renderLinks, startTestServer } from '../../../sites/test-server.ts';
import { runCli, startCli, waitForProcessResult } from '../run-cli.ts';

const MAIN = join(import.meta.dirname, '../../../../src/cli/main.ts');
const RUN_FILE = join(import.meta.dirname, '../../../fixtures/run-1.crawlsight');

const createDirectory = () => fs.mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
const serveChain = () =>
  startTestServer({
    '/': createPageResponse(renderLinks('/a')),
    '/a': createPageResponse(renderLinks('/b')),
    '/b': createPageResponse(),
  });
const getCrawlArguments = (origin: string, ...args: string[]) => ['crawl', origin, '--pace', 'owner', ...args];
const readReport = async (path: string) => JSON.parse((await runCli(['report', path, '--json'])).stdout);

/** Runs the shell `script` in `directory`. The shell function `report` runs the report command on the fixture. */
const runShell = (directory: string, script: string) =>
  waitForProcessResult(
    spawn('sh', ['-c', `report() { "$NODE" "$MAIN" report "$RUN_FILE" "$@"; }; ${script}`], {
      cwd: directory,
      env: { ...process.env, NODE: process.execPath, MAIN, RUN_FILE, NODE_DISABLE_COMPILE_CACHE: '1' },
    }),
  );

// A file size limit causes a short write followed by an error, like a full disk.
test('a failed save preserves the previous file and leaves no temporary file', async () => {
  await using directory = await createDirectory();
  const result = await runShell(directory.path, 'printf previous > out; ulimit -f 1; report --save-html out');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('out was not saved') });
  expect(await fs.readdir(directory.path)).toEqual(['out']);
  expect(await fs.readFile(join(directory.path, 'out'), 'utf8')).toBe('previous');
});

test('a truncated write to standard output exits 2', async () => {
  await using directory = await createDirectory();
  const result = await runShell(directory.path, 'ulimit -f 1; report --json > out');
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('output could not be written') });
});

test('a save writes through symbolic links and preserves the file mode', async () => {
  await using directory = await createDirectory();
  const { stdout } = await runShell(
    directory.path,
    `touch old; chmod 660 old; ln -s old a; ln -s new b
    report --save-json a --save-csv b > /dev/null && test -L a -a -L b -a -s old -a -s new && ls`,
  );
  expect(stdout).toBe('a\nb\nnew\nold\n');
  expect((await fs.stat(join(directory.path, 'old'))).mode & 0o777).toBe(0o660);
});

test.each([
  'report --save-csv /dev/stdout',
  'report --save-csv /dev/stdout > out; cat out',
  'mkfifo pipe; cat pipe > out & report --save-csv pipe > text; wait; test -p pipe && cat out text',
])('a stream is written in place: %s', async (script) => {
  await using directory = await createDirectory();
  const expected = await runShell(directory.path, 'report --save-csv csv > text; cat csv text');
  expect((await runShell(directory.path, script)).stdout).toBe(expected.stdout);
});

test('an export does not overwrite an input file through a symbolic link', async () => {
  await using directory = await createDirectory();
  const [path, linkPath] = [join(directory.path, 'run'), join(directory.path, 'link')];
  await fs.copyFile(RUN_FILE, path);
  await fs.symlink(path, linkPath);
  const result = await runCli(getCrawlArguments('localhost:1', '--since', path, '--save-json', linkPath));
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('is the input') });
});

test.each([
  ['SIGINT', 0],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const)('%s during a crawl saves the run and exits %i', async (signal, status) => {
  await using site = await serveChain();
  await using directory = await createDirectory();
  const path = join(directory.path, 'run');
  site.routes['/b'] = () => void child.kill(signal);
  const child = startCli(getCrawlArguments(site.origin, '--save-run', path));
  expect((await waitForProcessResult(child)).status).toBe(status);
  expect(await readReport(path)).toMatchObject({ complete: false, pages: [{ status: 200 }, {}, { status: null }] });
});

test('Ctrl+C after the crawl does not interrupt a save', async () => {
  await using site = await serveChain();
  await using directory = await createDirectory();
  const pipePath = join(directory.path, 'pipe');
  execFileSync('mkfifo', [pipePath]);
  // The run is saved first. The export then blocks until the pipe has a reader.
  const child = startCli(
    getCrawlArguments(site.origin, '--save-run', join(directory.path, 'run'), '--save-json', pipePath),
  );
  await once(child.stderr, 'data');
  const result = waitForProcessResult(child);
  child.kill('SIGINT');
  expect(JSON.parse(await fs.readFile(pipePath, 'utf8')).complete).toBe(true);
  expect((await result).status).toBe(0);
});

test('a partial run is saved under a new name instead of overwriting a complete run', async () => {
  await using site = await serveChain();
  await using directory = await createDirectory();
  const path = join(directory.path, 'x.crawlsight');
  const args = getCrawlArguments(site.origin, '--save-run', path);
  await runCli(args);
  const completeRun = await fs.readFile(path);

  site.routes['/b'] = () => void child.kill('SIGINT');
  const child = startCli([...args, '--since', path]);
  expect(await waitForProcessResult(child)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('x.partial.crawlsight'),
  });
  expect((await runCli([...args, '--since', path, '--max-pages', '1'])).stderr).toContain('x.partial-2.crawlsight');
  expect(await fs.readFile(path)).toEqual(completeRun);
  expect((await readReport(join(directory.path, 'x.partial.crawlsight'))).complete).toBe(false);
});

test.each(['crawl', 'list'])('%s validates its options with the settings schema', async (command) => {
  await using site = await startTestServer();
  const args = [command, command === 'list' ? '-' : site.origin, '--from', 'mailto:ops@site.test'];
  expect(await runCli(args, site.origin)).toMatchObject({ status: 2, stderr: expect.stringContaining('--from') });
  expect(site.getPaths()).toEqual([]);
});
