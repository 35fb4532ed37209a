import * as v from 'valibot';
import { isUserAgentToken } from '../../parsers/robots/product-token.ts';
import type { CrawlProgress, CrawlWait, RuleOverride, Run, StopReason } from '../run.ts';
import { RATE_LIMIT_PRESETS, type RobotsDraft } from '../settings.ts';
import {
  booleanSchema,
  countSchema,
  createEnumSchema,
  createObjectSchema,
  finiteNumberSchema,
  normalizedUrlSchema,
  optionalTrueSchema,
  originSchema,
  type Schema,
  stringSchema,
  timestampSchema,
} from './primitive-schemas.ts';
import { defaultsSchema, settingsSchema } from './settings-schema.ts';

const stopReasonSchema: Schema<StopReason> = v.variant('cause', [
  v.object({
    cause: v.picklist([
      'finished',
      'budget',
      'stopped',
      'paused',
      'interrupted',
      'offline',
      'withheld',
      'disk-full',
      'challenged',
    ]),
  }),
  v.object({
    cause: v.literal('long-wait'),
    seconds: finiteNumberSchema,
    source: v.picklist(['Retry-After', 'Crawl-delay']),
  }),
  v.object({ cause: v.literal('left-site'), target: normalizedUrlSchema }),
  v.object({ cause: v.literal('needs-password'), isRejected: booleanSchema }),
  v.object({ cause: v.literal('fault'), message: stringSchema }),
]);

const crawlWaitSchema = createObjectSchema<CrawlWait>({
  cause: createEnumSchema<CrawlWait['cause']>({
    pace: 1,
    'crawl-delay': 1,
    'slow-server': 1,
    'retry-after': 1,
    'quiet-hours': 1,
    network: 1,
  }),
  until: finiteNumberSchema,
});

const storedContactSchema: Schema<unknown> = v.looseObject({
  contactEmail: v.fallback(defaultsSchema.entries.contactEmail, null),
});

/** Add each new field of `Run` here as `v.optional(schema, default)`, so that older files remain readable. */
export const runSchema = createObjectSchema<Run>({
  id: stringSchema,
  // The 0.1.0 CLI could store a contact email that the schema rejects. Replace it with null instead of rejecting the
  // run.
  settings: v.pipe(storedContactSchema, settingsSchema),
  resolvedStartUrl: v.optional(normalizedUrlSchema),
  startedAt: timestampSchema,
  updatedAt: timestampSchema,
  stopReason: v.nullable(stopReasonSchema),
  progress: createObjectSchema<CrawlProgress>({
    fetchedCount: countSchema,
    submissionCount: countSchema,
    queuedCount: finiteNumberSchema,
    wait: v.nullable(crawlWaitSchema),
    remainingSeconds: finiteNumberSchema,
  }),
  acceptedWaitSeconds: finiteNumberSchema,
  ruleOverride: v.nullable(
    createObjectSchema<RuleOverride>({
      botId: v.pipe(stringSchema, v.check(isUserAgentToken)),
      robotsDraft: v.nullable(createObjectSchema<RobotsDraft>({ origin: originSchema, text: stringSchema })),
    }),
  ),
  storedBytes: v.optional(countSchema),
  refetchRequestedAt: v.optional(timestampSchema),
  isRecrawlOfImport: optionalTrueSchema,
  hasStartFailed: optionalTrueSchema,
  imported: v.optional(v.object({ pace: v.picklist(RATE_LIMIT_PRESETS), hadDraft: optionalTrueSchema })),
});
