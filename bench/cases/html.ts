import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parseHtmlBytes } from '../../src/core/parsers/html/parse-html.ts';
import { malformedMarkupArbitrary } from '../../test/unit/core/parsers/html/malformed-markup.ts';
import { extractRecordWithParse5, toComparableRecord } from '../../test/unit/core/parsers/html/parse5-oracle.ts';
import { HOLDOUT_MANUALS, type ManualPage, readManualPages, TUNING_MANUALS } from '../manuals.ts';
import { type BenchmarkResult, formatRoundedNumber, measureInterleavedMedians } from '../measure.ts';

const RATE_SCRIPT_PATH = join(import.meta.dirname, '../html-rate.ts');

function assertMatchesParse5({ url, bytes }: ManualPage): void {
  const document = parseHtmlBytes(bytes, url, 'text/html');
  const html = new TextDecoder(document.record.charset).decode(bytes);
  deepStrictEqual(
    toComparableRecord(document),
    extractRecordWithParse5(html, url),
    `parse5 disagrees on ${url}: ${html.slice(0, 1000)}`,
  );
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  for (const [name, directory] of Object.entries({ ...TUNING_MANUALS, ...HOLDOUT_MANUALS })) {
    const pages = readManualPages(directory);
    if (pages.length === 0) throw new Error(`Install Debian’s ${name}.`);
    pages.forEach(assertMatchesParse5);
    const createRateSampler = (parserName: string) => () =>
      Number(execFileSync(process.execPath, [RATE_SCRIPT_PATH, parserName, directory]));
    const [crawlsightRate, cheerioRate] = await measureInterleavedMedians(3, [
      createRateSampler('crawlsight'),
      createRateSampler('cheerio'),
    ]);
    yield {
      description: `HTML to records, ${name} (${formatRoundedNumber(pages.length)} pages, all as parse5 reads them), MB/s`,
      result: crawlsightRate.toFixed(1),
      peerResult: `cheerio ${cheerioRate.toFixed(1)}`,
      ratio: crawlsightRate / cheerioRate,
    };
  }
  const malformedPages = await fc.sample(malformedMarkupArbitrary, { seed: 2, numRuns: 20_000 });
  for (const html of malformedPages)
    assertMatchesParse5({ url: 'https://site.test/dir/page', bytes: Buffer.from(html) });
  yield {
    description: 'Generated malformed pages read as parse5 reads them',
    result: `all ${formatRoundedNumber(malformedPages.length)}`,
  };
}
