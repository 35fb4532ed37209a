import * as v from 'valibot';
import type { Challenge } from '../../http/challenge.ts';
import type { RequestFailure, RequestFailureCode, RequestFailureKind } from '../../http/request-failure.ts';
import type {
  AlternateTag,
  CanonicalTag,
  HtmlRecord,
  MetaTag,
  RefreshDirective,
  RefreshTag,
  UncrawlableLink,
} from '../../parsers/html/html-record.ts';
import type { PageRecord } from '../page-record.ts';
import {
  RENDER_FAILURES,
  type RenderingRecord,
  RESOURCE_OUTCOMES,
  RESOURCE_TYPES,
  type ResourceRecord,
} from '../rendering-record.ts';
import { formSchema } from './form-schema.ts';
import {
  booleanSchema,
  countSchema,
  createEnumSchema,
  createObjectSchema,
  finiteNumberSchema,
  normalizedUrlSchema,
  nullableStringSchema,
  nullableUrlSchema,
  type Schema,
  statusCodeSchema,
  stringSchema,
  timestampSchema,
  urlArraySchema,
} from './primitive-schemas.ts';

export const challengeSchema: Schema<Challenge> = v.variant('code', [
  v.object({
    code: v.literal('firewall'),
    vendor: stringSchema,
    marker: stringSchema,
    element: v.optional(stringSchema),
  }),
  v.object({ code: v.literal('rate-limit') }),
  v.object({
    code: v.literal('user-agent'),
    botId: stringSchema,
    status: statusCodeSchema,
    ownStatus: statusCodeSchema,
  }),
  v.object({ code: v.literal('verbatim'), text: stringSchema }),
]);

export const failureSchema = createObjectSchema<RequestFailure>({
  kind: createEnumSchema<RequestFailureKind>({
    offline: 1,
    timeout: 1,
    dns: 1,
    refused: 1,
    certificate: 1,
    broken: 1,
    encoding: 1,
    limit: 1,
    'private-address': 1,
    proxy: 1,
    production: 1,
    browser: 1,
  }),
  detail: stringSchema,
  code: v.optional(
    createEnumSchema<RequestFailureCode>({
      deadline: 1,
      'url-limit': 1,
      'permission-denied': 1,
      'headers-too-large': 1,
      'browser-url-limit': 1,
      'binary-body': 1,
      'response-hidden': 1,
      'https-upgrade': 1,
      'internal-redirect': 1,
    }),
  ),
  limit: v.optional(finiteNumberSchema),
});

const positionFields = { offset: countSchema, inHead: booleanSchema };
const tagFields = { source: stringSchema, ...positionFields };
const refreshFields = { delaySeconds: finiteNumberSchema, url: nullableUrlSchema };
const canonicalTagsSchema = v.array(
  createObjectSchema<CanonicalTag>({ ...tagFields, url: nullableUrlSchema, isQualified: booleanSchema }),
);
const alternateTagsSchema = v.array(
  createObjectSchema<AlternateTag>({
    ...positionFields,
    hreflang: stringSchema,
    url: nullableUrlSchema,
    isAbsolute: booleanSchema,
  }),
);

const htmlRecordSchema = createObjectSchema<HtmlRecord>({
  charset: stringSchema,
  lang: nullableStringSchema,
  title: nullableStringSchema,
  description: nullableStringSchema,
  h1: nullableStringSchema,
  leadText: v.optional(stringSchema),
  baseUrl: stringSchema,
  metaTags: v.array(createObjectSchema<MetaTag>({ ...tagFields, name: stringSchema, content: stringSchema })),
  canonicals: canonicalTagsSchema,
  alternates: alternateTagsSchema,
  refreshes: v.array(createObjectSchema<RefreshTag>({ ...tagFields, ...refreshFields, inNoscript: booleanSchema })),
  curlyQuotedTags: v.array(stringSchema),
  headEndedBy: nullableStringSchema,
  resourceUrls: urlArraySchema,
  scriptCount: countSchema,
  hashRoutes: v.optional(v.array(stringSchema)),
  uncrawlableLinks: v.optional(
    v.array(
      createObjectSchema<UncrawlableLink>({
        kind: v.picklist(['script', 'attribute']),
        url: nullableUrlSchema,
        source: stringSchema,
      }),
    ),
  ),
  generators: v.optional(v.array(stringSchema)),
  isStreamedNotFound: v.optional(v.literal(true)),
  forms: v.array(formSchema),
  textLength: countSchema,
  media: v.optional(v.picklist(['none', 'placeholder', 'content'])),
  hasNoscriptContent: v.optional(booleanSchema),
  challenge: v.optional(challengeSchema),
  nosnippetCount: v.optional(countSchema),
  noindexLength: countSchema,
  textHash: finiteNumberSchema,
  proseLength: countSchema,
  proseSketch: v.array(finiteNumberSchema),
});

const renderingSchema = createObjectSchema<RenderingRecord>({
  html: v.nullable(htmlRecordSchema),
  failure: v.nullable(v.picklist(RENDER_FAILURES)),
  addedLinkCount: countSchema,
  redirectUrl: nullableUrlSchema,
  isIdle: booleanSchema,
  isIncomplete: v.optional(v.literal(true)),
  resources: v.array(
    createObjectSchema<ResourceRecord>({
      url: normalizedUrlSchema,
      type: v.picklist(RESOURCE_TYPES),
      outcome: v.picklist(RESOURCE_OUTCOMES),
      status: v.optional(countSchema),
    }),
  ),
});

export const pageSchema = createObjectSchema<PageRecord>({
  url: normalizedUrlSchema,
  fetchedAt: timestampSchema,
  status: statusCodeSchema,
  failure: v.nullable(failureSchema),
  challenge: v.nullable(challengeSchema),
  headers: v.array(v.tuple([stringSchema, stringSchema])),
  hasJoinedHeaders: booleanSchema,
  mediaType: nullableStringSchema,
  byteCount: countSchema,
  isTruncated: booleanSchema,
  firstByteMs: finiteNumberSchema,
  lastByteMs: finiteNumberSchema,
  location: nullableUrlSchema,
  headerRefresh: v.nullable(createObjectSchema<RefreshDirective>(refreshFields)),
  headerCanonicals: canonicalTagsSchema,
  headerAlternates: alternateTagsSchema,
  html: v.nullable(htmlRecordSchema),
  linkCount: countSchema,
  rendering: v.optional(renderingSchema),
  isRevalidated: booleanSchema,
  hasChanged: booleanSchema,
  normalizedTextHash: v.nullable(finiteNumberSchema),
  mediaHashes: v.optional(v.array(finiteNumberSchema)),
});
