import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { createPageResponse, createSitemapIndexResponse, createUrlsetResponse } from '../../../sites/responses.ts';
import { runCli, startCli } from '../run-cli.ts';

const directory = mkdtempSync(join(tmpdir(), 'crawlsight-'));
afterAll(() => rmSync(directory, { recursive: true }));

function writeTempFile(content: string | Uint8Array): string {
  const path = join(directory, crypto.randomUUID());
  writeFileSync(path, content);
  return path;
}

const robotsPath = writeTempFile('User-agent: *\nDisallow: /a\nDisalow: /typo\n\nUser-agent: news\nDisallow: /n');

test('robots reads a list with a BOM and CRLF, and reports an invalid line while processing the others', async () => {
  const { status, stdout, stderr } = await runCli(
    ['robots', robotsPath],
    '\ufeff/a\r\n\r\nindex.html\r\n/b\t200\r\nhttp://site.test/b\r\n',
  );
  expect(status).toBe(0);
  expect(stdout).toBe('blocked\t/a\t2\ninvalid\tindex.html\t0\ninvalid\t/b 200\t0\nallowed\thttp://site.test/b\t0\n');
  expect(stderr).toContain('line 3: index.html');
});

test('robots reads a UTF-16 list, as written by PowerShell', async () => {
  const result = await runCli(['robots', robotsPath], Buffer.from('\ufeff/aé\r\n/b\r\n', 'utf16le'));
  expect(result).toEqual({ status: 0, stdout: 'blocked\t/aé\t2\nallowed\t/b\t0\n', stderr: '' });
});

test('robots exits 2 when no line is a URL', async () => {
  expect((await runCli(['robots', robotsPath], 'nothing useful')).status).toBe(2);
});

test('tokens fall back in order and then to *, and the RFC dialect is the default', async () => {
  const getVerdicts = async (...args: string[]) =>
    (await runCli(['robots', robotsPath, ...args], '/a\n/n\n/typo')).stdout.match(/^\w+/gm);
  expect(await getVerdicts('--token', 'other,News')).toEqual(['allowed', 'blocked', 'allowed']);
  expect(await getVerdicts('--token', 'other')).toEqual(['blocked', 'allowed', 'allowed']);
  expect(await getVerdicts('--token', 'other', '--dialect', 'google')).toEqual(['blocked', 'allowed', 'blocked']);
});

test.each([
  ['UTF-16', Buffer.from('\ufeffUser-agent: *\nDisallow: /', 'utf16le')],
  ['UTF-16', Buffer.from('User-agent: *\nDisallow: /', 'utf16le')],
  ['RTF', '{\\rtf1\\ansi\nUser-agent: *\\\nDisallow: /a}'],
  ['line 2: The path is not UTF-8', Buffer.from('User-agent: *\nDisallow: /é', 'latin1')],
  ['line 2: An invisible or typographic character (U+00A0)', 'User-agent: *\nDisallow:\u00a0/a'],
  ['line 1: An invisible or typographic character (U+FEFF)', '\ufeff\ufeffUser-agent: *\nDisallow: /a'],
  ['is empty', ''],
  ['HTML page', createPageResponse().body!],
])('robots reports why a file blocks nothing: %s', async (expectedMessage, content) => {
  const result = await runCli(['robots', writeTempFile(content)], '/a');
  expect(result).toEqual({ status: 0, stdout: 'allowed\t/a\t0\n', stderr: expect.stringContaining(expectedMessage) });
});

test('exits without an error when the consumer closes the stdout pipe early', async () => {
  const child = startCli(['robots', robotsPath]);
  child.stdin.end('/a\n'.repeat(100_000));
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('sitemap prints only page URLs on standard output', async () => {
  const urlsetResult = await runCli([
    'sitemap',
    writeTempFile(gzipSync(createUrlsetResponse(['http://site.test/a', '/relative']).body!)),
  ]);
  expect(urlsetResult).toEqual({
    status: 0,
    stdout: 'http://site.test/a\n',
    stderr: expect.stringContaining('/relative'),
  });
  const indexResult = await runCli([
    'sitemap',
    writeTempFile(createSitemapIndexResponse(['http://site.test/s.xml']).body!),
  ]);
  expect(indexResult).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('http://site.test/s.xml') });
});

test('sitemap rejects an HTML page', async () => {
  const result = await runCli(['sitemap', writeTempFile(createPageResponse().body!)]);
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('HTML page') });
});
