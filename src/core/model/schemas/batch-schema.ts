import * as v from 'valibot';
import {
  SITEMAP_PROBLEM_CODES,
  type SitemapContents,
  type SitemapFormat,
  type SitemapProblem,
  type SitemapProblemKind,
} from '../../parsers/sitemap/sitemap-contents.ts';
import type { RobotsRecord } from '../robots-record.ts';
import { SITE_CHECK_KINDS, SITE_CHECK_SKIP_REASONS, type SiteCheckRecord } from '../site-check-record.ts';
import type { RecordBatch, ResolvedStart } from '../site.ts';
import type { SitemapError, SitemapRecord } from '../sitemap-record.ts';
import { probeStepSchema } from './form-schema.ts';
import { challengeSchema, failureSchema, pageSchema } from './page-schema.ts';
import {
  booleanSchema,
  countSchema,
  createEnumSchema,
  createObjectSchema,
  normalizedUrlSchema,
  nullableStringSchema,
  optionalTrueSchema,
  originSchema,
  type Schema,
  statusCodeSchema,
  stringSchema,
  timestampSchema,
  urlArraySchema,
} from './primitive-schemas.ts';
import { searchConsoleSchema } from './search-console-schema.ts';
import { listSchema } from './settings-schema.ts';

const robotsRecordSchema = createObjectSchema<RobotsRecord>({
  origin: originSchema,
  redirects: urlArraySchema,
  status: statusCodeSchema,
  failure: v.nullable(failureSchema),
  challenge: v.nullable(challengeSchema),
  mediaType: nullableStringSchema,
  body: v.pipe(
    stringSchema,
    v.check((bytes) => !/[\u0100-\uffff]/.test(bytes)),
  ),
  isLocal: booleanSchema,
  fetchedAt: timestampSchema,
  isDraft: optionalTrueSchema,
});

const problemKindSchema = createEnumSchema<SitemapProblemKind>({
  'not-a-sitemap': 1,
  empty: 1,
  malformed: 1,
  'bad-url': 1,
  'bad-lastmod': 1,
  'too-many-urls': 1,
  'too-large': 1,
});

const sitemapContentsSchema = v.pipe(
  createObjectSchema<SitemapContents>({
    format: v.nullable(createEnumSchema<SitemapFormat>({ urlset: 1, index: 1, rss: 1, atom: 1, text: 1 })),
    urls: urlArraySchema,
    lastmods: v.array(timestampSchema),
    alternates: v.array(v.tuple([countSchema, stringSchema, normalizedUrlSchema])),
    childSitemapUrls: urlArraySchema,
    isComplete: booleanSchema,
    problems: v.array(
      createObjectSchema<SitemapProblem>({
        kind: problemKindSchema,
        code: v.picklist(SITEMAP_PROBLEM_CODES),
        count: countSchema,
        excerpt: v.optional(stringSchema),
        syntaxError: v.optional(
          v.union([
            v.object({ line: countSchema, column: countSchema, parserMessage: stringSchema }),
            v.object({ encoding: stringSchema }),
          ]),
        ),
      }),
    ),
  }),
  v.check(
    ({ urls, lastmods, alternates }) =>
      lastmods.length === urls.length && alternates.every(([entryIndex]) => entryIndex < urls.length),
  ),
);

const sitemapErrorSchema: Schema<SitemapError> = v.variant('code', [
  v.object({ code: v.literal('disallowed'), lineNumber: countSchema, botName: stringSchema }),
  v.object({ code: v.literal('action-url'), url: normalizedUrlSchema }),
  v.object({ code: v.literal('challenge'), challenge: challengeSchema }),
  v.object({
    code: v.picklist([
      'robots-unread',
      'disallowed-for-crawlsight',
      'request-failed',
      'error-status',
      'too-many-redirects',
    ]),
  }),
  v.object({ code: v.literal('verbatim'), text: stringSchema }),
]);

const sitemapRecordSchema = createObjectSchema<SitemapRecord>({
  url: normalizedUrlSchema,
  finalUrl: v.optional(normalizedUrlSchema),
  status: statusCodeSchema,
  error: v.nullable(sitemapErrorSchema),
  failure: v.optional(failureSchema),
  isSiteError: booleanSchema,
  contents: v.nullable(sitemapContentsSchema),
  urlCount: countSchema,
});

const siteCheckSchema = createObjectSchema<SiteCheckRecord>({
  kind: v.picklist(SITE_CHECK_KINDS),
  url: normalizedUrlSchema,
  sourceUrl: normalizedUrlSchema,
  pages: v.array(pageSchema),
  robots: v.array(robotsRecordSchema),
  skipReason: v.nullable(v.picklist(SITE_CHECK_SKIP_REASONS)),
});

/** Validates the array in one pass, because running a schema on each of millions of numbers would take seconds. */
const uint32ArraySchema = v.pipe(
  v.custom<number[]>(
    (input) =>
      Array.isArray(input) && input.every((element) => typeof element === 'number' && element >>> 0 === element),
  ),
  v.transform((numbers) => Uint32Array.from(numbers)),
);

const packedLinksSchema = v.pipe(
  uint32ArraySchema,
  v.check(({ length }) => length % 2 === 0),
);

export const batchSchema = createObjectSchema<Omit<RecordBatch, 'texts'>>({
  urls: urlArraySchema,
  robots: v.array(robotsRecordSchema),
  sitemaps: v.array(sitemapRecordSchema),
  pages: v.array(pageSchema),
  links: v.array(packedLinksSchema),
  anchorTexts: v.optional(v.array(stringSchema)),
  anchorIds: v.optional(v.array(v.nullable(uint32ArraySchema))),
  trapPatterns: v.array(v.tuple([countSchema, stringSchema])),
  probeSteps: v.array(probeStepSchema),
  siteChecks: v.optional(v.array(siteCheckSchema)),
  list: listSchema,
  resolvedStart: v.nullable(createObjectSchema<ResolvedStart>({ url: normalizedUrlSchema, domain: stringSchema })),
  droppedLinkCount: countSchema,
  searchConsole: v.optional(searchConsoleSchema),
});
