import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseSitemap } from '../../../../../src/core/parsers/sitemap/parse-sitemap.ts';

const URLS = ['https://example.com/a', 'https://example.com/b'];
const GZIP_MEMBERS = Buffer.concat(URLS.map((url) => gzipSync(`${url}\n`)));

test.for([
  ['two members', GZIP_MEMBERS, true],
  ['zero padding', Buffer.concat([GZIP_MEMBERS, Buffer.alloc(512)]), true],
  ['no trailer', GZIP_MEMBERS.subarray(0, -8), false],
  ['a wrong checksum', Buffer.concat([GZIP_MEMBERS.subarray(0, -8), Buffer.alloc(8)]), false],
  ['an incomplete third member', Buffer.concat([GZIP_MEMBERS, GZIP_MEMBERS.subarray(0, 5)]), false],
])('reads every URL of a .gz sitemap with %s', async ([, bytes, isComplete]) => {
  expect(await parseSitemap(new Uint8Array(bytes))).toMatchObject({ urls: URLS, isComplete });
});
