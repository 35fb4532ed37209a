import { Command, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { BOTS } from '../core/verdict/bots/bot-registry.ts';
import { PURPOSE_LABELS } from '../core/verdict/bots/purpose-labels.ts';
import { addEnvironmentHeaders, HEADER_OPTION, redactHeadersInMessage } from './headers.ts';
import { createBotOption, createInputOption, createOutputOption, EXPORT_OPTIONS, OPTIONS } from './options.ts';
import { printWarning, writeStandardOutput } from './terminal.ts';
import { BASIC_AUTH_HINT, redactUserInfoInMessage } from './user-info.ts';

export const program = new Command('crawlsight')
  .description('Crawlsight shows what a polite crawler would index, skip or follow, and why.')
  .version(packageJson.version, '-v, --version')
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({
    writeOut: writeStandardOutput,
    outputError: (message) =>
      printWarning(
        redactUserInfoInMessage(redactHeadersInMessage(message.replace(/^error: /, '').trimEnd(), process.argv)),
      ),
  })
  .addHelpText(
    'after',
    '\nThe exit status is 0 when a report was made, whatever it says, and 2 when none could be.\n' +
      'It is 1 when a gate that you asked for failed, or a file was not written, and 2 when a gate could not decide.',
  )
  .hook('preAction', (_program, command) => addEnvironmentHeaders(command))
  .hook('preAction', (_program, { args: [argument = ''] }) => {
    if (/^https?:\/\/[^/?#]*@/i.test(argument))
      printWarning(`The name and password in the URL are not used. ${BASIC_AUTH_HINT}`);
  });

function formatBotList(): string {
  const lines = Map.groupBy(BOTS, ({ purpose }) => PURPOSE_LABELS[purpose])
    .entries()
    .map(([label, bots]) => `  ${label}  ${bots.map(({ id }) => id).join(' ')}`);
  return ['\nBots (any other token is read as RFC 9309 says):', ...lines].join('\n');
}

interface CommandDefinition {
  summary: string;
  details: string;
  options?: Option[];
  example: string;
}

function addCommand(signature: string, { summary, details, options = [], example }: CommandDefinition): Command {
  const command = program.command(signature).summary(summary).description(`${summary}.\n${details}`);
  for (const option of options) command.addOption(option);
  if (options.some((option) => option.long === '--bot')) command.addHelpText('after', formatBotList);
  return command.addHelpText('after', `\nExample:\n  crawlsight ${example}`);
}

const STAGING_OPTIONS = [OPTIONS.user, HEADER_OPTION, OPTIONS.robotsDraft, OPTIONS.ignoreNoindex, OPTIONS.production];

// Each action imports its module on demand, which shortens start-up.

addCommand('check <URL>', {
  summary: 'Say whether a crawler can crawl, index and follow one page, with the proof',
  details: 'Fetches robots.txt, the page, its redirects and canonical, and the sitemaps.',
  options: [
    createBotOption(),
    OPTIONS.userAgent,
    OPTIONS.render,
    OPTIONS.fetchAnyway,
    OPTIONS.user,
    HEADER_OPTION,
    OPTIONS.production,
    OPTIONS.failOn,
    OPTIONS.mute,
    OPTIONS.json,
  ],
  example: 'check example.com/pricing',
}).action(async (url, options) => (await import('./commands/check.ts')).runCheckCommand(url, options));

addCommand('crawl [URL]', {
  summary: 'Crawl a site politely, and list what a crawler would index or skip',
  details: 'Stays in its scope and obeys robots.txt. Ctrl+C stops it and prints the report so far.',
  options: [
    createBotOption(),
    OPTIONS.userAgent,
    OPTIONS.maxPages,
    OPTIONS.pace,
    OPTIONS.order,
    OPTIONS.scope,
    OPTIONS.exclude,
    OPTIONS.maxDepth,
    OPTIONS.quietHours,
    OPTIONS.from,
    new Option('--probe-forms', 'Submit eligible forms, to find the pages that only they lead to'),
    OPTIONS.maxSubmissions,
    new Option(
      '--site-checks',
      'Also request a missing page, URL variants, and external canonical and hreflang targets',
    ),
    OPTIONS.render,
    OPTIONS.fetchAnyway,
    ...STAGING_OPTIONS,
    OPTIONS.searchConsole,
    OPTIONS.baseline,
    OPTIONS.failOn,
    OPTIONS.mute,
    new Option('--allow-partial', 'Let a gate pass though a limit or a partial baseline leaves URLs unchecked'),
    OPTIONS.suffix,
    OPTIONS.json,
    OPTIONS.since,
    createOutputOption('--database', 'Store each page in this new SQLite file, so that the crawl can be resumed'),
    createInputOption('--resume', 'Continue the crawl in this database with its stored settings, in place of URL'),
    createOutputOption('--save-run', 'Write the whole run, for "report", --since or the extension'),
    ...EXPORT_OPTIONS,
  ],
  example: 'crawl localhost:3000 --pace owner --max-pages 1000 --json > report.json',
}).action(async (url, options) => (await import('./commands/crawl.ts')).runCrawlCommand(url, options));

addCommand('list <FILE>', {
  summary: 'Follow each URL of a list to its end, and say whether that can be indexed',
  details: 'Reads lines, CSV or a sitemap; "-" is standard input. A second column may name where a row should end.',
  options: [
    createBotOption(),
    OPTIONS.userAgent,
    OPTIONS.pace,
    OPTIONS.from,
    ...STAGING_OPTIONS,
    OPTIONS.staging,
    OPTIONS.urlColumn,
    OPTIONS.targetColumn,
    OPTIONS.render,
    new Option('--fetch-anyway', 'Request rows that hold a token, and redirect targets that look like an action'),
    new Option('--fail-on-rows', 'Exit 1 if a row fails, and 2 if none does but one is unknown or unreadable'),
    OPTIONS.json,
    createOutputOption('--save-csv', 'Write the rows as CSV'),
  ],
  example: 'list redirects.csv --fail-on-rows --save-csv results.csv',
}).action(async (path, options) => (await import('./commands/list.ts')).runListCommand(path, options));

addCommand('report <FILE>', {
  summary: 'Print the report of a saved run',
  details:
    'Reads a file from "crawl --save-run", "crawl --database" or the extension\'s "Export run". Nothing is requested.',
  options: [
    createBotOption("the run's own"),
    OPTIONS.searchConsole,
    OPTIONS.mute,
    OPTIONS.suffix,
    OPTIONS.json,
    ...EXPORT_OPTIONS,
  ],
  example: 'report shop.crawlsight --bot bingbot --save-html bing.html',
}).action(async (path, options) => (await import('./commands/crawl.ts')).runReportCommand(path, options));

addCommand('robots <FILE>', {
  summary: 'Test URLs from standard input against a robots.txt file',
  details:
    'Reads one URL or path a line. Prints "allowed" or "blocked", the URL and the deciding line (0 if none), ' +
    'with tabs between them. A line that is no URL gets "invalid". Nothing is requested.',
  options: [createBotOption(), OPTIONS.token, OPTIONS.dialect],
  example: 'robots robots.txt --bot googlebot < urls.txt',
}).action(async (path, options) => (await import('./commands/robots.ts')).runRobotsCommand(path, options));

addCommand('sitemap <FILE>', {
  summary: 'Print the page URLs in a sitemap file',
  details: 'Reads XML, RSS, Atom or text, plain or gzipped. Problems go to standard error. Nothing is requested.',
  example: 'sitemap sitemap.xml.gz | crawlsight robots robots.txt',
}).action(async (path) => (await import('./commands/sitemap.ts')).runSitemapCommand(path));

addCommand('open [URL]', {
  summary: 'Open a separate browser window with the extension loaded',
  details: 'The window has a profile of its own, which keeps its data. Set CHROME_PATH to choose the browser.',
  example: 'open example.com',
}).action(async (url) => (await import('./commands/open.ts')).runOpenCommand(url));
