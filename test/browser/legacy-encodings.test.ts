import { brotliCompressSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createTypedResponse, startTestServer } from '../sites/test-server.ts';
import { firefoxPath, startFirefox } from './firefox-launch.ts';
import { waitForVerdict } from './harness.ts';
import { expectText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

const CHARSETS = ['shift_jis', 'euc-jp', 'euc-kr', 'big5', 'gbk', 'gb18030', 'windows-1252', 'windows-874', 'koi8-u'];

const createRange = (start: number, end: number) => Array.from({ length: end - start }, (_, offset) => start + offset);

const SHORT_SEQUENCES = createRange(0x80, 0x100).flatMap((leadByte) => [
  [leadByte],
  ...createRange(0x30, 0x100).map((trailByte) => [leadByte, trailByte]),
]);
const FOUR_BYTE_SEQUENCES = createRange(0x81, 0x85).flatMap((first) =>
  createRange(0x30, 0x3a).flatMap((second) =>
    createRange(0x81, 0xff).flatMap((third) => createRange(0x30, 0x3a).map((fourth) => [first, second, third, fourth])),
  ),
);

/** Returns the byte sequences that the browser of `page` decodes differently from the CLI's decoder. */
async function findDecoderDifferences(page: Page): Promise<string[]> {
  const differences = [];
  for (const charset of CHARSETS) {
    const sequences = charset === 'gb18030' ? [...SHORT_SEQUENCES, ...FOUR_BYTE_SEQUENCES] : SHORT_SEQUENCES;
    const bytes = Uint8Array.from(sequences.flatMap((sequence) => [...sequence, 0x0a]));
    const browserText = await page.evaluate(
      (label, base64) => JSON.stringify(new TextDecoder(label).decode(Uint8Array.fromBase64(base64))),
      charset,
      bytes.toBase64(),
    );
    const browserLines = JSON.parse(browserText).split('\n');
    for (const [index, line] of legacyHookDecode(bytes, charset).split('\n').entries())
      if (line !== browserLines[index]) differences.push(`${charset} ${Uint8Array.from(sequences[index]).toHex()}`);
  }
  return differences;
}

/**
 * Chromium's deviations from the Encoding Standard: the four Big5 sequences that decode to a letter and a combining
 * mark, and the first EUC-JP character after a truncated three-byte sequence.
 */
const CHROMIUM_DEVIATIONS = ['big5 8862', 'big5 8864', 'big5 88a3', 'big5 88a5', 'euc-jp a1a1'];

test("Chromium's decoders match the CLI's, except for the known deviations", async () => {
  await using page = await getHarness().browser.newPage();
  expect(CHROMIUM_DEVIATIONS).toEqual(expect.arrayContaining(await findDecoderDifferences(page)));
});

test.skipIf(!firefoxPath)("Firefox's decoders match the CLI's", async () => {
  await using browser = await startFirefox();
  expect(await findDecoderDifferences(await browser.newPage())).toEqual([]);
});

test('the popup decodes a Brotli-compressed Shift_JIS page and encodes its canonical query in Shift_JIS', async () => {
  const html = Buffer.from('<title>\x93\xfa</title><link rel=canonical href="/other?q=\x93\xfa"><p>Text', 'latin1');
  await using site = await startTestServer({
    '/': createTypedResponse('text/html; charset=Shift_JIS', brotliCompressSync(html), {
      headers: { 'Content-Encoding': 'br' },
    }),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await waitForVerdict(popup);
  await expect.poll(() => site.requests.map(({ path }) => path)).toContain('/other?q=%93%FA');
  await expectText(popup, '/other?q=');
});
