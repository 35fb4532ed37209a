import { deepStrictEqual } from 'node:assert';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseSitemap } from '../../src/core/parsers/sitemap/parse-sitemap.ts';
import { generateLargeSitemaps, LARGE_SITEMAP_URL_COUNT } from '../large-sitemaps.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';
import { BUILT_CLI_PATH, measureInterleavedCosts, measureProcessCost, type ProcessCost } from '../node-process.ts';

const PEER_SCRIPT_PATH = join(import.meta.dirname, '../peers/sitemap-read.js');

const formatCost = ({ ms, peakMb }: ProcessCost) => `${formatRoundedNumber(ms)} ms, ${formatRoundedNumber(peakMb)} MB`;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'crawlsight-'));
  const file = join(directory.path, 'sitemap.xml');
  for (const { name, alternateCount, bytes } of generateLargeSitemaps('https://www.shop.test')) {
    const parsedSitemap = await parseSitemap(bytes);
    deepStrictEqual(
      [parsedSitemap.urls.length, parsedSitemap.alternates.length, parsedSitemap.problems],
      [LARGE_SITEMAP_URL_COUNT, alternateCount, []],
    );
    writeFileSync(file, bytes);
    const [crawlsightCost, peerCost] = await measureInterleavedCosts(3, [
      () => measureProcessCost(BUILT_CLI_PATH, 'sitemap', file),
      () => measureProcessCost(PEER_SCRIPT_PATH, file, String(LARGE_SITEMAP_URL_COUNT), String(alternateCount)),
    ]);
    yield {
      description: `Sitemap of ${formatRoundedNumber(LARGE_SITEMAP_URL_COUNT)} URLs, ${name}, ${formatRoundedNumber(bytes.length / 1e6)} MB, whole process`,
      result: formatCost(crawlsightCost),
      peerResult: `sitemap: ${formatCost(peerCost)}`,
      ratio: peerCost.ms / crawlsightCost.ms,
    };
  }
}
