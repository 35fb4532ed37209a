import * as v from 'valibot';
import { FAIL_LEVELS } from '../core/formats/gate/gate.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { parseCredentialHeaders } from '../core/model/credentials.ts';
import { settingsSchema } from '../core/model/schemas/settings-schema.ts';
import {
  canOverrideRobots,
  createSettings,
  type Credentials,
  DEFAULT_MAX_SUBMISSIONS,
  getPaceSettings,
  type Settings,
} from '../core/model/settings.ts';
import { toByteString } from '../core/parsers/robots/byte-string.ts';
import { parseRobots, ROBOTS_MAX_BYTES } from '../core/parsers/robots/parse-robots.ts';
import { getOrigin, getPathAndQuery, parseTypedUrl } from '../core/url/http-url.ts';
import { diagnoseLineSyntax } from '../core/verdict/robots-diagnostics/line-diagnostics.ts';
import { readInputFile } from '../node/input-file.ts';
import type { JobContext } from './job-context.ts';
import type { CrawlSiteOptions } from './options.ts';
import { getRobotsWarnings } from './robots-warnings.ts';

export function parseStartUrl(text: string): string {
  const url = parseTypedUrl(text);
  if (url) return url;
  throw new CrawlsightError(`"${text}" is not a valid URL. Give an http or https URL, such as https://example.com/.`);
}

export function parseOrigin(text: string | undefined, flag: string): string | undefined {
  if (text === undefined) return undefined;
  const url = parseTypedUrl(text);
  if (url && getPathAndQuery(url) === '/') return getOrigin(url);
  throw new CrawlsightError(`${flag} takes an origin without a path, such as https://www.example.com, not "${text}".`);
}

function parseQuietHours(text: string): Settings['quietHours'] {
  const [from, to, ...extraTimes] = text.split('-').map((time) => {
    const match = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(time);
    return match ? Number(match[1]) * 60 + Number(match[2]) : undefined;
  });
  if (from !== undefined && to !== undefined && from !== to && extraTimes.length === 0)
    return { startMinute: from, endMinute: to };
  throw new CrawlsightError(
    `--quiet-hours takes two different times of day, such as 09:00-17:30 or 22:00-06:00, not "${text}".`,
  );
}

async function readRobotsDraftFile(
  path: string,
  { pace = 'polite' }: CrawlSiteOptions,
  { warn }: JobContext,
): Promise<string> {
  if (!canOverrideRobots(getPaceSettings(pace))) {
    throw new CrawlsightError(
      '--robots-draft overrides the site’s robots.txt. If it is your server, add --pace owner.',
    );
  }
  const bytes = await readInputFile(path, ROBOTS_MAX_BYTES);
  if (bytes.length > ROBOTS_MAX_BYTES) {
    throw new CrawlsightError(`${path} is over 500 KiB, the size limit for robots.txt.`);
  }
  const file = parseRobots(toByteString(bytes));
  // A run stores its draft as a string, in which a non-UTF-8 rule would match other URLs than it does for an engine.
  const invalidLine = file.lines.find((line) => diagnoseLineSyntax(line)?.kind === 'encoding');
  if (invalidLine) {
    throw new CrawlsightError(
      `${path}, line ${invalidLine.lineNumber}: The path is not UTF-8. Save the file as UTF-8.`,
    );
  }
  for (const message of getRobotsWarnings(path, file)) warn(message);
  // The parser skips one byte order mark, as engines do. Removing one here would hide a second.
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

function parseHeaderOption({ header = [], user }: CrawlSiteOptions): Credentials['headers'] {
  const lines: unknown[] = [header].flat();
  if (!lines.every((line) => typeof line === 'string'))
    throw new CrawlsightError('Invalid --header. It takes strings of the form “Name: value”.');
  const result = parseCredentialHeaders(lines, user !== undefined);
  if ('error' in result) throw new CrawlsightError(`Invalid --header. ${result.error}`);
  return result.headers;
}

function assertOwnerOptions(
  mode: Settings['mode'],
  { pace = 'polite', ignoreNoindex, userAgent }: CrawlSiteOptions,
): void {
  if (getPaceSettings(pace).ownsServer) return;
  if (ignoreNoindex)
    throw new CrawlsightError(
      '--ignore-noindex follows links that the site marks nofollow. If it is your server, add --pace owner.',
    );
  if (userAgent === 'bot' && mode === 'crawl')
    throw new CrawlsightError(
      '--user-agent bot crawls under another crawler’s name. If it is your server, add --pace owner.',
    );
}

export const formatFlag = (optionName: string): string => `--${optionName.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

const FLAGS_BY_FIELD: Partial<Record<keyof Settings, string>> = {
  startUrl: 'URL',
  botId: '--bot',
  contactEmail: '--from',
  excludePatterns: '--exclude',
  robotsDraft: '--robots-draft',
  productionOrigin: '--production',
  probe: '--max-submissions',
};

/** Applies the schema that run files are read with, so that every saved run can be opened. */
export function validateSettings(settings: Settings): Settings {
  const { success, output, issues } = v.safeParse(settingsSchema, settings);
  if (success) return output;
  const [{ path, message }] = issues;
  const field = path?.[0].key as keyof Settings;
  const flag = FLAGS_BY_FIELD[field] ?? formatFlag(field);
  throw new CrawlsightError(`Invalid ${flag}. ${message}`);
}

/** Returns the password and the custom headers that `options` give for the origin of `startUrl`, or null. */
export async function resolveCredentials(
  startUrl: string,
  options: CrawlSiteOptions,
  context: JobContext,
): Promise<Credentials | null> {
  const { user } = options;
  const headers = parseHeaderOption(options);
  const basicAuth = user === undefined ? null : await context.getCredentials(user, getOrigin(startUrl));
  return headers ? { ...basicAuth, headers } : basicAuth;
}

/** Converts `options` to validated settings. The staging options apply to the origin of `startUrl`. */
export async function resolveSettings(
  mode: Settings['mode'],
  startUrl: string,
  options: CrawlSiteOptions,
  context: JobContext,
): Promise<{ settings: Settings; credentials: Credentials | null }> {
  const { user, robotsDraft, quietHours, probeForms, maxSubmissions } = options;
  if (maxSubmissions !== undefined && !probeForms) {
    throw new CrawlsightError('--max-submissions limits a probe. Add --probe-forms to submit forms.');
  }
  if (options.failOn !== undefined && !FAIL_LEVELS.includes(options.failOn)) {
    throw new CrawlsightError(`Invalid --fail-on. It takes one of ${FAIL_LEVELS.join(', ')}.`);
  }
  const productionOrigin = parseOrigin(options.production, '--production') ?? null;
  if (productionOrigin === getOrigin(startUrl)) {
    throw new CrawlsightError('--production must differ from the origin that is requested.');
  }
  assertOwnerOptions(mode, options);
  const headers = parseHeaderOption(options);
  const defaults = createSettings(mode, startUrl);
  const settings = validateSettings(
    createSettings(mode, startUrl, {
      botId: options.bot ?? defaults.botId,
      maxPages: options.maxPages ?? defaults.maxPages,
      pace: options.pace ?? defaults.pace,
      order: options.order ?? defaults.order,
      render: options.render ?? defaults.render,
      scope: options.scope ?? defaults.scope,
      excludePatterns: options.exclude ?? defaults.excludePatterns,
      maxDepth: options.maxDepth ?? null,
      quietHours: quietHours === undefined ? null : parseQuietHours(quietHours),
      contactEmail: options.from ?? null,
      probe: probeForms ? { maxSubmissions: maxSubmissions ?? DEFAULT_MAX_SUBMISSIONS, formKey: null } : null,
      siteChecks: options.siteChecks ?? false,
      fetchAnyway: options.fetchAnyway ?? false,
      basicAuth: user !== undefined,
      hasCustomHeaders: headers !== undefined,
      ignoreNoindex: options.ignoreNoindex ?? false,
      userAgent: options.userAgent ?? 'crawlsight',
      robotsDraft: robotsDraft === undefined ? null : await readRobotsDraftFile(robotsDraft, options, context),
      productionOrigin,
    }),
  );
  return { settings, credentials: await resolveCredentials(startUrl, options, context) };
}
