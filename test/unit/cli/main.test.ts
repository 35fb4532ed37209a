import { expect, test } from 'vitest';
import packageJson from '../../../package.json' with { type: 'json' };
import { runCli } from './run-cli.ts';

test('prints the version and the help text', async () => {
  expect((await runCli(['--version'])).stdout).toBe(`${packageJson.version}\n`);
  expect(await runCli(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('sitemap <FILE>') });
  expect(await runCli(['crawl', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--max-pages <N>.*AI training +gptbot/s),
  });
});

test.each([
  ['', 'Usage: crawlsight'],
  ['chek', "unknown command 'chek'\n(Did you mean check?)"],
  ['check', "missing required argument 'URL'"],
  ['check localhost localhost:2', "too many arguments for 'check'"],
  ['check file:///tmp/a.html', 'not a valid URL'],
  ['check localhost --pace owner', "unknown option '--pace'"],
  ['check localhost --bot --json', '--bot takes a crawler'],
  ['check localhost --json=no', "unknown option '--json=no'"],
  ['check localhost --bot a --bot b', '--bot is given twice'],
  ['crawl localhost --max-pages 10001', 'from 1 to 10000, not "10001"'],
  ['crawl localhost --pace fast', 'one of polite, classic, owner'],
  ['crawl localhost --from nobody', 'e-mail address'],
  ['crawl localhost --bot Google-Extended', 'never crawls'],
  ['robots robots.txt --bot a --token b', 'not both'],
  ['robots robots.txt --dialect bing', '--dialect requires --token'],
  ['sitemap missing.xml', 'no such file'],
  ['sitemap .', 'it is a directory'],
])('rejects "%s" with an error message and no stack trace', async (commandLine, expectedMessage) => {
  const { status, stdout, stderr } = await runCli(commandLine.split(' ').filter(Boolean));
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(expectedMessage);
  expect(stderr).not.toMatch(/^\s+at /m);
});
