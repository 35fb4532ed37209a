import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkPage, crawlSite, openRun } from '../../../../src/api/index.ts';
import { createPageResponse, renderLinks, startTestServer } from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const FIXTURE_PATH = join(import.meta.dirname, '../../../fixtures/run-1.crawlsight');
const CRAWL_OPTIONS = { pace: 'owner', render: 'never' } as const;

test('a mute excludes a finding or one URL from the gate, and every report lists it', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/a?x=1', '/b')) });
  const [saveRun, saveHtml, saveMarkdown] = ['run', 'html', 'md'].map((name) => join(directory.path, name));
  const options = { ...CRAWL_OPTIONS, failOn: 'error', saveRun, saveHtml, saveMarkdown } as const;
  const report = await crawlSite(site.origin, { ...options, mute: ['broken-link=/%61?x=1', 'soft-404'] });
  expect(report.findings.find(({ id }) => id === 'broken-link').urls).toEqual([`${site.origin}/b`]);
  expect(report).toMatchObject({
    gate: { result: 'failed' },
    muted: [
      { id: 'broken-link', urlCount: 1 },
      { id: 'soft-404', url: null, urlCount: 0 },
    ],
  });
  for (const path of [saveHtml, saveMarkdown])
    expect(await readFile(path, 'utf8')).toMatch(/Muted findings.*\/%61\?x=1.*no match in this report/s);

  const mute = ['broken-link=/a?x=1', `broken-link=${site.origin}/b`];
  expect((await crawlSite(site.origin, { ...options, mute })).gate.result).toBe('passed');
  const { stdout } = await runCli(['report', saveRun, '--mute', 'broken-link', '--mute', 'broken-link']);
  expect(stdout.match(/\[broken-link\].*/g)).toEqual(['[broken-link]: All URLs (2 URLs in this report)']);
});

test.each([
  [['broken-links'], /not "broken-links". The ids are: .*broken-link,/],
  [['broken-link='], /takes an http or https URL/],
  [['broken-link=about'], /takes an http or https URL/],
  ['broken-link', /takes an array/],
])('rejects mute %j before any request', async (mute, expectedMessage) => {
  await using site = await startTestServer({});
  await expect(checkPage(site.origin, { mute })).rejects.toThrow(expectedMessage);
  await expect(crawlSite(site.origin, { mute })).rejects.toThrow(expectedMessage);
  expect(site.requests).toEqual([]);
});

test('anchor text survives a run file and a quick re-crawl', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({
    '/': createPageResponse('<a href=/a>Thé vert</a>', { headers: { ETag: '"a"' } }),
    '/a': createPageResponse('<a href=/>Home</a><a href=/gone>Thé vert</a>'),
  });
  const [saveRun, saveLinks] = ['run', 'links.csv'].map((name) => join(directory.path, name));
  await crawlSite(site.origin, { ...CRAWL_OPTIONS, saveRun, saveLinks });
  const expectedCsv = await readFile(saveLinks, 'utf8');
  expect(expectedCsv).toMatch(/"Thé vert","200".*"Home","200".*"Thé vert","404"/s);
  await crawlSite(site.origin, { ...CRAWL_OPTIONS, saveRun, since: saveRun });
  await openRun(saveRun, { saveLinks });
  expect(await readFile(saveLinks, 'utf8')).toBe(expectedCsv);
});

test('a version 1 run exports its links without anchor text, and says why', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const path = join(directory.path, 'links.csv');
  const { stderr } = await runCli(['report', FIXTURE_PATH, '--save-links', path]);
  expect(stderr).toMatch(/Anchor text is missing for 1 page, because an earlier version/);
  expect(await readFile(path, 'utf8')).toMatch(/^"Hyperlink","[^"]+","[^"]+",,"200"/m);
});
