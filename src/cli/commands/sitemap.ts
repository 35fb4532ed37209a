import { describeSitemapProblem } from '../../core/findings/sitemap-messages.ts';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import { parseSitemap } from '../../core/parsers/sitemap/parse-sitemap.ts';
import { SITEMAP_LIMITS } from '../../core/parsers/sitemap/sitemap-limits.ts';
import { collapseToSingleLine, formatCount } from '../../core/text/text-format.ts';
import { readInputFile } from '../../node/input-file.ts';
import { printLine, printWarning } from '../terminal.ts';

export async function runSitemapCommand(path: string): Promise<void> {
  const { format, urls, childSitemapUrls, problems } = await parseSitemap(
    await readInputFile(path, SITEMAP_LIMITS.maxBytes),
  );
  const messages = problems.map((problem) => `${path}: ${collapseToSingleLine(describeSitemapProblem(problem))}`);
  if (format === null) throw new CrawlsightError(messages.join('\n'));
  if (urls.length > 0) printLine(urls.join('\n'));
  for (const message of messages) printWarning(message);
  if (format === 'index') {
    printWarning(
      [
        `${path} is an index. It lists no pages, and ${formatCount(childSitemapUrls.length, 'sitemap')}:`,
        ...childSitemapUrls,
      ].join('\n  '),
    );
  }
}
