// Usage: node sitemap-read.js FILE URLS ALTERNATES. Not TypeScript, so that stripping types is not charged to the peer.
import { deepStrictEqual } from 'node:assert';
import { createReadStream } from 'node:fs';
import { parseSitemap } from 'sitemap';

const [file, ...expected] = process.argv.slice(2);
const entries = await parseSitemap(createReadStream(file));
deepStrictEqual([entries.length, entries.reduce((sum, { links }) => sum + links.length, 0)], expected.map(Number));
