import * as v from 'valibot';
import { ROBOTS_MAX_BYTES } from '../../parsers/robots/parse-robots.ts';
import { isUserAgentToken } from '../../parsers/robots/product-token.ts';
import { getOrigin, normalizeUrl } from '../../url/http-url.ts';
import {
  canOverrideRobots,
  CELL_ERROR_CODES,
  CRAWL_ORDERS,
  CRAWL_SCOPES,
  DEFAULT_RATE_LIMIT_PRESETS,
  MAX_PAGES,
  MAX_SUBMISSIONS,
  RATE_LIMIT_PRESETS,
  RENDER_MODES,
  type Settings,
  type StoredListRow,
  USER_AGENT_MODES,
} from '../settings.ts';

const createIntegerRangeSchema = (min: number, max: number, message: string): v.GenericSchema<number> =>
  v.pipe(v.number(message), v.integer(message), v.minValue(min, message), v.maxValue(max, message));

const minuteOfDaySchema = createIntegerRangeSchema(0, 1439, 'Quiet hours are two times of day.');

export const httpUrlSchema = v.pipe(
  v.string(),
  v.transform((text) => normalizeUrl(text)),
  v.string('The start URL must be an http or https URL.'),
);

const settingsFieldsSchema = v.object({
  mode: v.picklist(['check', 'crawl', 'list']),
  startUrl: httpUrlSchema,
  botId: v.pipe(v.string(), v.check(isUserAgentToken, 'A bot’s token holds only letters, digits, “-” and “_”.')),
  maxPages: createIntegerRangeSchema(1, MAX_PAGES, `A crawl fetches 1 to ${MAX_PAGES} pages.`),
  pace: v.picklist(RATE_LIMIT_PRESETS),
  ownsServer: v.boolean(),
  order: v.picklist(CRAWL_ORDERS),
  scope: v.picklist(CRAWL_SCOPES),
  render: v.optional(v.picklist(RENDER_MODES), 'auto'),
  excludePatterns: v.array(
    v.pipe(v.string(), v.regex(/^[/*]/, 'An exclusion starts with “/” or “*”, as a robots.txt rule does.')),
  ),
  maxDepth: v.nullable(createIntegerRangeSchema(0, MAX_PAGES, 'The depth limit is a whole number of clicks.')),
  contactEmail: v.nullable(v.pipe(v.string(), v.rfcEmail('The contact address must be an e-mail address.'))),
  quietHours: v.nullable(v.object({ startMinute: minuteOfDaySchema, endMinute: minuteOfDaySchema })),
  fetchAnyway: v.boolean(),
  probe: v.nullable(
    v.object({
      maxSubmissions: createIntegerRangeSchema(
        1,
        MAX_SUBMISSIONS,
        `A probe makes 1 to ${MAX_SUBMISSIONS} submissions.`,
      ),
      formKey: v.nullable(v.string()),
    }),
  ),
  siteChecks: v.optional(v.boolean()),
  recrawl: v.nullable(v.object({ runId: v.string(), isQuick: v.boolean() })),
  basicAuth: v.boolean(),
  hasCustomHeaders: v.optional(v.boolean()),
  ignoreNoindex: v.optional(v.boolean()),
  userAgent: v.optional(v.picklist(USER_AGENT_MODES)),
  robotsDraft: v.nullable(
    v.pipe(v.string(), v.maxLength(2 * ROBOTS_MAX_BYTES, 'The draft is over twice the size that any engine reads.')),
  ),
  productionOrigin: v.nullable(v.pipe(httpUrlSchema, v.transform(getOrigin))),
});

export const settingsSchema: v.GenericSchema<unknown, Settings> = v.pipe(
  settingsFieldsSchema,
  v.forward(
    v.check(
      (settings) => settings.robotsDraft === null || canOverrideRobots(settings),
      'Only the server’s owner may crawl under a draft: choose the crawl speed “This is my server”.',
    ),
    ['robotsDraft'],
  ),
  v.forward(
    v.check(
      (settings) => !settings.ignoreNoindex || settings.ownsServer,
      'Only the server’s owner may ignore a noindex: choose the crawl speed “This is my server”.',
    ),
    ['ignoreNoindex'],
  ),
  v.forward(
    v.check(
      (settings) => settings.userAgent !== 'bot' || settings.mode !== 'crawl' || settings.ownsServer,
      'Only the server’s owner may crawl with a bot’s user agent: choose the crawl speed “This is my server”.',
    ),
    ['userAgent'],
  ),
  v.forward(
    v.check(
      ({ productionOrigin, startUrl }) => productionOrigin !== getOrigin(startUrl),
      'The production origin must differ from the one that is crawled.',
    ),
    ['productionOrigin'],
  ),
);

export const defaultsSchema = v.object({
  ...v.pick(settingsFieldsSchema, ['maxPages', 'order', 'render', 'contactEmail', 'quietHours']).entries,
  pace: v.picklist(DEFAULT_RATE_LIMIT_PRESETS),
});

const rowNumberSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const cellErrorSchema = v.object({ code: v.picklist(CELL_ERROR_CODES), text: v.string() });
const listRowSchema = v.object({
  url: httpUrlSchema,
  expectedUrl: v.nullable(httpUrlSchema),
  number: v.exactOptional(rowNumberSchema),
  targetError: v.exactOptional(cellErrorSchema),
});
const unreadableRowSchema = v.object({ number: rowNumberSchema, error: cellErrorSchema, targetText: v.string() });

export const listSchema: v.GenericSchema<unknown, StoredListRow[]> = v.pipe(
  v.array(v.lazy((row) => (Object.hasOwn(row ?? {}, 'error') ? unreadableRowSchema : listRowSchema))),
  v.maxLength(MAX_PAGES, `A list holds ${MAX_PAGES} URLs at most.`),
);

export const parseList = (input: unknown): StoredListRow[] => v.parse(listSchema, input);

/** Validates the untrusted `input` as settings. Throws an error whose message is suitable for display to the user. */
export const parseSettings = (input: unknown): Settings => v.parse(settingsSchema, input);
