import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCappedBody } from '../../../../src/crawler/fetch/capped-body.ts';

test('returns the first bytes up to the limit, regardless of chunk boundaries', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.uint8Array()), fc.nat(60), async (chunks, limit) => {
      const fullBody = new Uint8Array(Buffer.concat(chunks));
      const expected = { body: fullBody.slice(0, limit), isTruncated: fullBody.length > limit };
      expect(await readCappedBody(Readable.from(chunks), limit)).toEqual(expected);
    }),
    { seed: 1 },
  ));
