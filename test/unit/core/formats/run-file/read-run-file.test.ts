import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditSite } from '../../../../../src/core/audit/audit.ts';
import { toImportedRun } from '../../../../../src/core/formats/run-file/imported-run.ts';
import { readRunFile } from '../../../../../src/core/formats/run-file/read-run-file.ts';
import { RunFileError } from '../../../../../src/core/formats/run-file/run-file.ts';
import { writeRunFile } from '../../../../../src/core/formats/run-file/write-run-file.ts';
import { decompressTextBlocks } from '../../../../../src/core/model/stored-text.ts';
import { DEFAULT_BOT } from '../../../../../src/core/verdict/bots/bot-registry.ts';
import { FIXTURE_REASONS, getReasonsByPath } from '../../../../fixtures/fixture-site.ts';

const fixtureBytes = readFileSync(new URL('../../../../fixtures/run-1.crawlsight', import.meta.url));
const fixtureText = gunzipSync(fixtureBytes).toString();
const parseRunBytes = (bytes: Uint8Array | string) => readRunFile(new Blob([bytes]));
const createEditedFixture = (pattern: string | RegExp, replacement: string) =>
  gzipSync(fixtureText.replace(pattern, replacement));

test('reads the version 1 fixture and round-trips it', async () => {
  const runFile = await parseRunBytes(fixtureBytes);
  expect(getReasonsByPath(auditSite(runFile.site, DEFAULT_BOT))).toEqual(FIXTURE_REASONS);
  expect((await decompressTextBlocks(runFile.texts.get(0)!))[0]).toEqual({ level: 1, text: 'Teas' });
  expect(await parseRunBytes(await new Response(writeRunFile(runFile)).bytes())).toEqual(runFile);
});

test('discards an invalid contact email address when reading a run', async () => {
  const { run } = await parseRunBytes(createEditedFixture('"from":null', '"from":"mailto:ops@site.test"'));
  expect(fixtureText).toContain('"from":null');
  expect(run.settings.contactEmail).toBeNull();
});

test.each([
  ['empty', '', 'is empty'],
  ['unpacked', fixtureText, 'not a Crawlsight run'],
  ['a sitemap', gzipSync('<urlset/>'), 'not a Crawlsight run'],
  ['newer', createEditedFixture('"version":1', '"version":3'), 'version 3 is newer than the supported version 2'],
  ['without its end', createEditedFixture(/\{"end".*\n/, ''), 'cut off'],
  ['short of a record', createEditedFixture(/\{"page".*\n/, ''), 'missing or repeated'],
  ['doubled', gzipSync(fixtureText + fixtureText), 'after its end'],
  ['with a script’s URL', createEditedFixture('"urls":["http', '"urls":["javascript'), 'urls.0'],
  ['with a link out of range', createEditedFixture(/"links":\[\[\d+/, '"links":[[9999'), 'URL that it does not hold'],
  ['with a stray text', createEditedFixture('{"page":0', '{"page":9999'), 'page that it does not hold'],
  ['with an impossible date', createEditedFixture(/"startedAt":\d+/, '"startedAt":1e99'), 'run.startedAt'],
  ['a bomb', gzipSync(Buffer.alloc(60e6, 32)), 'unpacks to far more'],
])('rejects an invalid file: %s', async (_, bytes, expectedMessage) => {
  await expect(parseRunBytes(bytes)).rejects.toThrow(expectedMessage);
});

test('rejects a file that is truncated or corrupted at any offset', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 10, max: fixtureBytes.length - 1 }), async (offset) => {
      await expect(parseRunBytes(fixtureBytes.subarray(0, offset))).rejects.toThrow(RunFileError);
      await expect(parseRunBytes(fixtureBytes.with(offset, fixtureBytes[offset]! ^ 0xff))).rejects.toThrow(
        RunFileError,
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('importing a run resets the settings that require user consent', async () => {
  const { run } = await parseRunBytes(fixtureBytes);
  const consentSettings = {
    robotsDraft: '',
    contactEmail: 'a@b.example',
    fetchAnyway: true,
    probe: { maxSubmissions: 5, formKey: null },
  };
  expect(
    toImportedRun({ ...run, acceptedWaitSeconds: 9999, settings: { ...run.settings, ...consentSettings } }, 'new', 5),
  ).toMatchObject({
    id: 'new',
    startedAt: 5,
    acceptedWaitSeconds: 60,
    imported: { pace: 'owner', hadDraft: true },
    settings: {
      pace: 'polite',
      ownsServer: false,
      robotsDraft: null,
      contactEmail: null,
      fetchAnyway: false,
      probe: null,
    },
  });
});
