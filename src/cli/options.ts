import { InvalidArgumentError, Option } from 'commander';
import { FAIL_LEVELS } from '../core/formats/gate/gate.ts';
import {
  CRAWL_ORDERS,
  CRAWL_SCOPES,
  DEFAULT_MAX_SUBMISSIONS,
  MAX_PAGES,
  MAX_SUBMISSIONS,
  RATE_LIMIT_PRESETS,
  RENDER_MODES,
  USER_AGENT_MODES,
} from '../core/model/settings.ts';
import { DIALECT_IDS } from '../core/parsers/robots/dialects.ts';
import { isUserAgentToken } from '../core/parsers/robots/product-token.ts';
import { DEFAULT_BOT } from '../core/verdict/bots/bot-registry.ts';
import { PASSWORD_VARIABLE } from './user-info.ts';

/** Creates an option that takes one value. `parseValue` returns null for text that is not `expectedValue`. */
function createValueOption(
  flags: string,
  description: string,
  expectedValue: string,
  parseValue: (text: string) => unknown = (text) => text,
): Option {
  const option = new Option(flags, description);
  return option.argParser((text, previousValue) => {
    if (previousValue !== undefined) throw new InvalidArgumentError(`${option.long} is given twice.`);
    // Commander would consume a following flag as the missing value.
    const value = text.trim() === '' || text.startsWith('--') ? null : parseValue(text);
    if (value === null) throw new InvalidArgumentError(`${option.long} takes ${expectedValue}, not "${text}".`);
    return value;
  });
}

const createChoiceOption = (flag: string, choices: readonly string[], description: string): Option =>
  createValueOption(
    `${flag} <${choices.join('|')}>`,
    description,
    `one of ${choices.join(', ')}`,
    (text) => choices.find((choice) => choice === text.toLowerCase()) ?? null,
  );

const createIntegerOption = (flag: string, min: number, max: number, description: string): Option =>
  createValueOption(`${flag} <N>`, description, `a whole number from ${min} to ${max}`, (text) =>
    /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : null,
  );

export const createInputOption = (flag: string, description: string): Option =>
  createValueOption(`${flag} <FILE>`, description, 'the name of a file to read');

export const createOutputOption = (flag: string, description: string): Option =>
  createValueOption(`${flag} <FILE>`, description, 'the name of a file to write', (text) =>
    text === '-' ? null : text,
  );

const createColumnOption = (flag: string, description: string): Option =>
  createValueOption(`${flag} <COLUMN>`, description, "a column's header, or its number from 1", (text) => text.trim());

export const createBotOption = (defaultBot: string = DEFAULT_BOT.id): Option =>
  createValueOption(
    '--bot <ID>',
    `The crawler whose rules apply (default: ${defaultBot})`,
    `a crawler's token, such as ${DEFAULT_BOT.id}`,
    (text) => (isUserAgentToken(text) ? text : null),
  );

/** The options that several commands share, and those that need a parser. */
export const OPTIONS = {
  json: new Option('--json', 'Print the report as JSON'),
  fetchAnyway: new Option('--fetch-anyway', 'Request the URL even if it looks like an action or holds a token'),
  render: createChoiceOption('--render', RENDER_MODES, 'Render JavaScript in Chrome, Chromium or Edge (default: auto)'),
  user: createValueOption(
    '--user <NAME>',
    `Use Basic auth. The password is read from ${PASSWORD_VARIABLE}, or asked for`,
    'a user name',
  ),
  userAgent: createChoiceOption(
    '--user-agent',
    USER_AGENT_MODES,
    "bot: send the bot's published User-Agent, followed by Crawlsight's; a crawl needs --pace owner",
  ),
  ignoreNoindex: new Option(
    '--ignore-noindex',
    "Ignore the start page's noindex and nofollow wherever they recur; needs --pace owner",
  ),
  production: createValueOption(
    '--production <ORIGIN>',
    'Treat the site as this origin, and request nothing from it',
    'an origin',
  ),
  staging: createValueOption(
    '--staging <ORIGIN>',
    "The origin that the five options above are for (default: the list's only one)",
    'an origin',
  ),
  robotsDraft: createInputOption('--robots-draft', 'Obey this file in place of the robots.txt; needs --pace owner'),
  baseline: createInputOption('--baseline', 'Exit 1 if a page or redirect of this --json report has regressed'),
  since: createInputOption('--since', 'Crawl quickly: read only the headers of pages unchanged since this run file'),
  failOn: createChoiceOption('--fail-on', FAIL_LEVELS, 'Exit 1 if there is a finding of this severity or higher'),
  maxPages: createIntegerOption(
    '--max-pages',
    1,
    MAX_PAGES,
    `Maximum number of pages to request (default: 100, at most ${MAX_PAGES})`,
  ),
  maxDepth: createIntegerOption('--max-depth', 0, MAX_PAGES, 'Maximum crawl depth, in clicks from the start URL'),
  maxSubmissions: createIntegerOption(
    '--max-submissions',
    1,
    MAX_SUBMISSIONS,
    `Maximum number of submissions, with --probe-forms (default: ${DEFAULT_MAX_SUBMISSIONS})`,
  ),
  pace: createChoiceOption(
    '--pace',
    RATE_LIMIT_PRESETS,
    'polite (default); classic: one page a minute; owner: full speed, for your own server',
  ),
  order: createChoiceOption(
    '--order',
    CRAWL_ORDERS,
    'breadth (default): nearest first; connectivity: most linked first',
  ),
  scope: createChoiceOption(
    '--scope',
    CRAWL_SCOPES,
    "host (default); folder: the URL's path prefix; domain: with its subdomains",
  ),
  exclude: new Option(
    '--exclude <PATH>',
    'Exclude paths that match, written as a robots.txt rule is; may be repeated',
  ).argParser<string[] | undefined>((pattern, patterns = []) => {
    if (/^[/*]/.test(pattern)) return [...patterns, pattern];
    throw new InvalidArgumentError('--exclude takes a path that starts with / or *, such as /search or "*.pdf$".');
  }),
  mute: new Option(
    '--mute <ID[=URL]>',
    'Exclude a finding, or one URL of it, from the report and the gate; may be repeated',
  ).argParser<string[] | undefined>((text, texts = []) => [...texts, text]),
  searchConsole: new Option(
    '--search-console <FILE>',
    'Join a Performance or Page indexing export, zip or CSV, to the crawl; may be repeated',
  ).argParser<string[] | undefined>((path, paths = []) => {
    if (path.trim() !== '' && !path.startsWith('--')) return [...paths, path];
    throw new InvalidArgumentError(`--search-console takes the name of a file to read, not "${path}".`);
  }),
  quietHours: createValueOption(
    '--quiet-hours <HH:MM-HH:MM>',
    "Make no request between these times, on this computer's clock",
    'two times of day',
  ),
  from: createValueOption('--from <EMAIL>', 'A contact address, sent as the From header', 'an email address'),
  suffix: createValueOption(
    '--suffix <ENDINGS>',
    'List only external links to domains with these suffixes, such as .br,.ru',
    'domain suffixes',
    (text) => text.trim(),
  ),
  urlColumn: createColumnOption('--url-column', 'The header or number of the column of URLs (default: detected)'),
  targetColumn: createColumnOption(
    '--target-column',
    'The same for the expected targets, or "none" (default: detected)',
  ),
  token: createValueOption(
    '--token <A,B>',
    'User-agent tokens in fallback order; * comes last by itself',
    'user-agent tokens with commas between them, such as Googlebot-News,Googlebot',
    (text) => {
      const tokens = text.split(',').map((name) => name.trim());
      return tokens.every((name) => name === '*' || isUserAgentToken(name)) ? tokens : null;
    },
  ),
  dialect: createChoiceOption('--dialect', DIALECT_IDS, 'How to read the file, with --token (default: rfc)'),
} satisfies Record<string, Option>;

export const EXPORT_OPTIONS = [
  createOutputOption('--save-html', 'Write the report as one HTML file'),
  createOutputOption('--save-csv', "Write the pages as CSV, with Screaming Frog's columns"),
  createOutputOption('--save-links', 'Write every link as CSV, with its anchor text, rel and status'),
  createOutputOption('--save-json', 'Write the report as JSON'),
  createOutputOption('--save-markdown', 'Write each finding as a ticket'),
  createOutputOption('--save-sitemap', 'Write a sitemap.xml of the indexable pages, if the crawl is complete'),
];
