import { Readable } from 'node:stream';
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeContent } from '../../../../src/core/http/content-decoding.ts';
import { EncodingError } from '../../../../src/core/http/decoder.ts';
import { readCappedBody } from '../../../../src/crawler/fetch/capped-body.ts';
import { decodeBrotliWithZlib } from '../../../../src/node/brotli-decoder.ts';

const codingArbitrary = fc.constantFrom(
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['zstd', zstdCompressSync],
);

async function decodeInChunks(bytes, coding, chunkSize) {
  const chunks = [];
  for (let offset = 0; offset < bytes.length; offset += chunkSize)
    chunks.push(bytes.subarray(offset, offset + chunkSize));
  return (
    await readCappedBody(
      decodeContent(Readable.from(chunks), [['content-encoding', coding]], decodeBrotliWithZlib),
      1e6,
    )
  ).body;
}

test('decodes any sequence of content codings at any chunk size', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ maxLength: 4000, size: 'max' }),
      fc.array(codingArbitrary, { minLength: 1, maxLength: 3 }),
      fc.integer({ min: 1, max: 2000 }),
      async (body, codingStack, chunkSize) => {
        const encodedBody = codingStack.reduce((bytes, [, encode]) => encode(bytes), body);
        expect(await decodeInChunks(encodedBody, codingStack.map(([name]) => name).join(', '), chunkSize)).toEqual(
          body,
        );
      },
    ),
    { seed: 1 },
  ));

test('a corrupt body produces bytes or an EncodingError', () =>
  fc.assert(
    fc.asyncProperty(codingArbitrary, fc.nat(20), fc.nat(255), async ([name, encode], offset, byte) => {
      const encodedBody = encode('some text that is long enough to damage').fill(byte, offset, offset + 1);
      const outcome = await decodeInChunks(encodedBody, name, 7).catch((error) => error);
      expect([Uint8Array, EncodingError]).toContain(outcome.constructor);
    }),
    { seed: 1, numRuns: 300 },
  ));

test('rejects too many nested content codings', () =>
  expect(decodeInChunks(gzipSync(''), Array(1000).fill('gzip').join(), 10)).rejects.toThrow('1000 layers'));

test('concatenates gzip members and zstd frames, at any chunk size', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(['gzip', gzipSync], ['zstd', zstdCompressSync]),
      fc.array(fc.tuple(fc.string(), fc.constantFrom(1, 50, 9000)), { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 1, max: 200 }),
      async ([name, encode], repeatedTexts, chunkSize) => {
        const parts = repeatedTexts.map(([text, count]) => text.repeat(count));
        const decoded = await decodeInChunks(Buffer.concat(parts.map((part) => encode(part))), name, chunkSize);
        expect(new TextDecoder().decode(decoded)).toBe(parts.join(''));
      },
    ),
    { seed: 1, numRuns: 300 },
  ));

test('a prefix of a compressed stream never decodes to a prefix of the body', () =>
  fc.assert(
    fc.asyncProperty(
      codingArbitrary,
      fc.lorem({ maxCount: 60 }),
      fc.integer({ min: 1, max: 99 }),
      async ([name, encode], text, chunkSize) => {
        const encoded = encode(text);
        for (let length = 1; length < encoded.length; length++) {
          const outcome = await decodeInChunks(encoded.subarray(0, length), name, chunkSize).catch((error) => error);
          if (!(outcome instanceof EncodingError)) expect(new TextDecoder().decode(outcome)).toBe(text);
        }
      },
    ),
    { seed: 1, numRuns: 50 },
  ));

test('ignores a wrong gzip checksum, as browsers do', async () => {
  const encoded = gzipSync('hello');
  encoded.fill(0, encoded.length - 8);
  expect(new TextDecoder().decode(await decodeInChunks(encoded, 'gzip', 7))).toBe('hello');
});

test('rejects input that consumes CPU time without producing output', async () => {
  const emptyMember = gzipSync('');
  const emptyMembers = gzipSync(Buffer.alloc(emptyMember.length * 300_000, emptyMember));
  await expect(decodeInChunks(emptyMembers, 'gzip, gzip', 4096)).rejects.toThrow('decode to only 0');
  // A zstd frame header with a 1 KiB window, followed by raw blocks of length 0.
  const emptyBlocks = Buffer.concat([Buffer.from('28b52ffd0000', 'hex'), Buffer.alloc(30_000)]);
  await expect(decodeInChunks(emptyBlocks, 'zstd', 4096)).rejects.toThrow('too many zstd blocks');
});

test('rejects a zstd window over 8 MiB', async () => {
  const encoded = zstdCompressSync(Buffer.alloc(9e6), { params: { [constants.ZSTD_c_windowLog]: 24 } });
  await expect(decodeInChunks(encoded, 'zstd', 4096)).rejects.toThrow('zstd window');
});
