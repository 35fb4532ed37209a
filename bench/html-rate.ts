// Usage: node html-rate.ts crawlsight|cheerio DIRECTORY
// Prints the throughput in MB/s after a warm-up pass. Each parser runs in a separate process, so that the garbage
// collection of one does not affect the other.
import { readManualPages } from './manuals.ts';
import { measureDurationMs } from './measure.ts';

const [parserName, directory] = process.argv.slice(2);
const parseHtml =
  parserName === 'cheerio'
    ? (await import('./peers/cheerio-record.ts')).extractRecordWithCheerio
    : (await import('../src/core/parsers/html/parse-html.ts')).parseHtmlBytes;
const pages = readManualPages(directory);
const parseAllPages = () => pages.forEach(({ bytes, url }) => parseHtml(bytes, url, 'text/html'));
parseAllPages();
console.log(pages.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1000 / (await measureDurationMs(parseAllPages)));
