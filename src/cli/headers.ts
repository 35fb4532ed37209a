import { type Command, Option } from 'commander';
import { parseCustomHeaders, splitHeaderLines } from '../core/http/custom-headers.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';

const HEADERS_VARIABLE = 'CRAWLSIGHT_HEADERS';

/** Throws a `CrawlsightError`, because Commander would quote the argument in the message of its own error type. */
function parseHeaderLines(lines: string[], sourceName: string): Record<string, string> {
  const result = parseCustomHeaders(lines);
  if ('error' in result) throw new CrawlsightError(`Invalid ${sourceName}. ${result.error}`);
  return result.headers;
}

export const HEADER_OPTION = new Option(
  '--header <HEADER>',
  `Send 'Name: value' to the start's origin alone; may be repeated. ${HEADERS_VARIABLE} holds the same, one a line`,
).argParser<string[] | undefined>((line, previousLines = []) => {
  const lines = [...previousLines, line];
  // Fail here: after an unquoted header, Commander would report its value as an excess argument.
  parseHeaderLines(lines, '--header');
  return lines;
});

/** Adds the headers of the environment to the `--header` option of `command`. A flag replaces one of the same name. */
export function addEnvironmentHeaders(command: Command): void {
  if (!command.options.includes(HEADER_OPTION)) return;
  const headers = {
    ...parseHeaderLines(splitHeaderLines(process.env[HEADERS_VARIABLE] ?? ''), HEADERS_VARIABLE),
    ...parseHeaderLines((command.getOptionValue('header') as string[] | undefined) ?? [], '--header'),
  };
  command.setOptionValue(
    'header',
    Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
  );
}

/** Removes the arguments that may be part of a header from a usage error `message` of Commander. */
export function redactHeadersInMessage(message: string, commandArguments: string[]): string {
  if (!commandArguments.some((argument) => /^(?:--head|-H)/.test(argument))) return message;
  return message
    .replace(/^(unknown option '(?:--[\w-]*(?![\w-])|-\w)).+'/s, "$1…'")
    .replace(/^(too many arguments.*? got \d+).*/s, "$1. Quote each header, as in --header 'Name: value'.");
}
