import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { describeSitemapError, describeSitemapProblem } from '../../../../../src/core/findings/sitemap-messages.ts';
import { describeChallenge } from '../../../../../src/core/http/challenge.ts';
import { describeFailure } from '../../../../../src/core/http/request-failure.ts';
import { migrateBatch, migrateRun, migrateSettings } from '../../../../../src/core/model/migrations/version-1.ts';
import { batchSchema } from '../../../../../src/core/model/schemas/batch-schema.ts';
import { failureSchema } from '../../../../../src/core/model/schemas/page-schema.ts';
import { runSchema } from '../../../../../src/core/model/schemas/run-schema.ts';

const fixtureRecords = gunzipSync(readFileSync(new URL('../../../../fixtures/run-1.crawlsight', import.meta.url)))
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const fixtureRun = fixtureRecords[1].run;

test('the schemas drop no field of a migrated version 1 record', () => {
  const run = migrateRun(fixtureRun);
  expect(v.parse(runSchema, run)).toEqual(run);
  const batches = fixtureRecords.flatMap(({ batch }) => (batch ? [migrateBatch(batch) as object] : []));
  expect(batches.length).toBeGreaterThan(1);
  for (const batch of batches) expect({ ...v.parse(batchSchema, batch), links: [] }).toEqual({ ...batch, links: [] });
});

test('migrates the optional fields of a run', () => {
  const draft = { origin: 'https://a.test', text: 'User-agent: *' };
  const run = migrateRun({
    ...fixtureRun,
    halt: { cause: 'long-wait', seconds: 90, by: 'Crawl-delay' },
    lens: { bot: 'bingbot', draft },
    homeUrl: 'https://a.test/home',
    bytes: 7,
    repeatsImport: true,
  });
  expect(v.parse(runSchema, run)).toMatchObject({
    stopReason: { cause: 'long-wait', seconds: 90, source: 'Crawl-delay' },
    ruleOverride: { botId: 'bingbot', robotsDraft: draft },
    resolvedStartUrl: 'https://a.test/home',
    storedBytes: 7,
    isRecrawlOfImport: true,
  });
});

test('migrates a subset of the settings, and is idempotent', () => {
  const settings = migrateSettings({
    pace: 'owner',
    from: 'ops@a.test',
    quietHours: { from: 60, to: 120 },
    probe: { maxSubmissions: 5, form: 'key' },
    repeats: { runId: 'run', quick: true },
    draft: 'User-agent: *',
  });
  expect(settings).toEqual({
    pace: 'owner',
    ownsServer: true,
    contactEmail: 'ops@a.test',
    quietHours: { startMinute: 60, endMinute: 120 },
    probe: { maxSubmissions: 5, formKey: 'key' },
    recrawl: { runId: 'run', isQuick: true },
    robotsDraft: 'User-agent: *',
  });
  expect(migrateSettings(settings)).toEqual(settings);
});

/** Version 1 messages that are now displayed in other terms. */
const CURRENT_MESSAGES: Record<string, string> = {
  'Cloudflare answered in the site’s place (cf-mitigated: challenge)':
    'Cloudflare responded in place of the site (cf-mitigated: challenge)',
  'the server kept answering 429 (too many requests)': 'the server kept returning 429 (too many requests)',
  'Anubis answered in the site’s place (anubis_version in a <script>)':
    'Anubis responded in place of the site (anubis_version in a <script>)',
  'Vercel answered in the site’s place (x-vercel-mitigated: deny)':
    'Vercel responded in place of the site (x-vercel-mitigated: deny)',
  'access to this site is withheld': 'permission for this site is denied',
  'it upgrades this host to https, so the http answer cannot be seen':
    'it upgrades this host to https, so the http response cannot be seen',
  'it answered 404': 'it returned 404',
  'the answer did not arrive in time (30 s)': 'the request timed out (30 s)',
};
const getCurrentMessage = (message: string): string => CURRENT_MESSAGES[message] ?? message;

test('does not rename form fields that have the name of a stored field', () => {
  const fields = { page: '2', at: null, kept: 'yes' };
  expect(migrateBatch({ probeSteps: [{ choices: fields }] })).toEqual({ probeSteps: [{ overrides: fields }] });
});

test.each([
  ['Cloudflare answered in the site’s place (cf-mitigated: challenge)', 'firewall'],
  ['the server kept answering 429 (too many requests)', 'rate-limit'],
  ['Anubis answered in the site’s place (anubis_version in a <script>)', 'firewall'],
  ['an unknown clause', 'verbatim'],
])('converts the challenge “%s” to the code %s, which has the same meaning', (text, code) => {
  const { pages, robots } = migrateBatch({ pages: [{ challenge: text }], robots: [{ challenge: text }] });
  for (const { challenge } of [...pages, ...robots])
    expect([challenge.code, describeChallenge(challenge)]).toEqual([code, getCurrentMessage(text)]);
});

test('preserves the wording of sitemap errors and problems', () => {
  const { sitemaps } = migrateBatch({
    sitemaps: [
      { error: 'it redirects more than 5 times' },
      { error: null, contents: { problems: [{ kind: 'empty', message: 'The file is empty.' }] } },
    ],
  });
  expect(sitemaps.map(describeSitemapError)).toEqual(['it redirects more than 5 times', 'the file is empty']);
});

test.each([
  ['30 s', 'deadline'],
  ['the URL is over 8,192 characters long', 'url-limit'],
  ['access to this site is withheld', 'permission-denied'],
  ['the headers are too large', 'headers-too-large'],
  ['the URL is too long', 'browser-url-limit'],
  ['it is binary, such as gzip or UTF-16 that nothing declares', 'binary-body'],
  ['it did not show the response', 'response-hidden'],
  ['it upgrades this host to https, so the http answer cannot be seen', 'https-upgrade'],
  ['it or another extension redirected the request', 'internal-redirect'],
  ['ECONNRESET', undefined],
])('converts the failure detail “%s” to the code %s, which has the same meaning', (detail, code) => {
  const records = [{ failure: { kind: 'timeout', detail } }];
  const { pages, robots, sitemaps } = migrateBatch({ pages: records, robots: records, sitemaps: records });
  for (const { failure } of [...pages, ...robots, ...sitemaps]) {
    expect(v.parse(failureSchema, failure)).toEqual(failure);
    expect([failure.code, describeFailure(failure)]).toEqual([
      code,
      `the request timed out (${getCurrentMessage(detail)})`,
    ]);
  }
});

test.each([
  ['it answered 404', 'error-status'],
  ['line 3 of robots.txt forbids it to Googlebot', 'disallowed'],
  ['the robots.txt that governs it could not be read', 'robots-unread'],
  ['robots.txt does not let Crawlsight fetch it', 'disallowed-for-crawlsight'],
  ['Vercel answered in the site’s place (x-vercel-mitigated: deny)', 'challenge'],
  ['the answer did not arrive in time (30 s)', 'request-failed'],
  ['an unknown clause', 'verbatim'],
])('converts the sitemap error “%s” to the code %s, which has the same meaning', (error, code) => {
  const failure = code === 'request-failed' ? { kind: 'timeout', detail: '30 s' } : undefined;
  const [record] = migrateBatch({ sitemaps: [{ error, status: 404, failure }] }).sitemaps;
  expect([record.error.code, describeSitemapError(record)]).toEqual([code, getCurrentMessage(error)]);
});

test.each([
  ['The file lists no URLs.', 'no-entries'],
  ['An entry is not one absolute http or https URL (1,200 times): “/a (2 times): “b”.”.', 'invalid-url'],
  ['An unknown problem.', 'verbatim'],
])('converts the sitemap problem “%s” to the code %s, which has the same meaning', (message, code) => {
  const [problem] = migrateBatch({ sitemaps: [{ contents: { problems: [{ message }] } }] }).sitemaps[0].contents
    .problems;
  expect([problem.code, describeSitemapProblem(problem)]).toEqual([code, message]);
});
