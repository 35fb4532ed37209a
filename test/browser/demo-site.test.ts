import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { guideExamples } from '../sites/demo/guide.ts';
import { launchExtension, waitForVerdict } from './harness.ts';

const demoSite = await startDemoSite();
afterAll(demoSite.close);

describe('a crawl of the demo site', () => {
  let report;
  beforeAll(async () => {
    const args = [packageJson.bin.crawlsight, 'crawl', demoSite.origin, '--pace', 'owner', '--json'];
    report = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  });
  const findReportPage = (path: string) => report.pages.find(({ url }) => url === demoSite.origin + path);

  test.each(guideExamples)('reports the documented reason for $path: $reason', ({ path, reason }) => {
    expect(findReportPage(path)?.reason).toBe(reason);
  });

  test('finds the orphan page through the sitemap index', () => {
    expect(findReportPage('/brewing/cold')).toMatchObject({ reason: 'indexable', via: 'sitemap', depth: null });
  });

  test('classifies each form', () => {
    const reasons = report.forms.map(({ action, reason }) => [new URL(action).pathname, reason]);
    expect(Object.fromEntries(reasons)).toEqual({
      '/search': 'eligible',
      '/teas': 'eligible',
      '/archive/find': 'eligible',
      '/members': 'password',
      '/thank-you': 'personal',
    });
  });

  test('requests no disallowed, action or nofollow URL', () => {
    expect(demoSite.getPaths().filter((path) => /^\/(trade|basket|prize-draw|search)/.test(path))).toEqual([]);
  });

  test('rejects --max-submissions without --probe-forms', async () => {
    const args = [packageJson.bin.crawlsight, 'crawl', demoSite.origin, '--max-submissions', '5'];
    await expect(promisify(execFile)(process.execPath, args)).rejects.toThrow('--probe-forms');
  });

  test('finds no external links', () => {
    expect(report.external).toEqual([]);
  });
});

test('the popup detects a noindex that a script adds on the demo site', async () => {
  await using harness = await launchExtension();
  const { popup } = await harness.openPopup(`${demoSite.origin}/teas/lapsang`);
  expect(await waitForVerdict(popup)).toMatchObject({ reason: 'noindex' });
});
