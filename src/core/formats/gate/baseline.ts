import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as v from 'valibot';
import type { ContentFingerprint, PageSnapshot } from '../../compare/runs/page-snapshot.ts';
import { traceRedirects } from '../../http/trace-redirects.ts';
import { httpUrlSchema } from '../../model/schemas/settings-schema.ts';
import { isUserAgentToken } from '../../parsers/robots/product-token.ts';
import { UrlMap } from '../../url/url-identity.ts';
import { PLACEHOLDER_KINDS } from '../../verdict/placeholder-page.ts';
import { type Reason, REASONS } from '../../verdict/verdict.ts';
import { FORMAT_VERSION } from '../json-report.ts';

export const BASELINE_MAX_BYTES = 200_000_000;

/** The data that the deploy gate reads from a previous JSON report. */
export interface Baseline {
  botId: string;
  isCrawlComplete: boolean;
  /** The start URL, followed by each redirect target that was requested. The last element is the resolved start URL. */
  startRedirectChain: string[];
  pages: PageSnapshot[];
  /** True if the report was written by version 0.1.0, which stored no content fingerprints. */
  lacksFingerprints: boolean;
  /**
   * Maps each URL that version 0.1.0 reported as indexable with a finding to the reason that it gets now if unchanged.
   */
  revisedReasons: UrlMap<Reason>;
}

const REASONS_BY_FINDING = new Map<string, Reason>([
  ['soft-404', 'soft-404'],
  ['needs-javascript', 'no-content'],
]);

const answerSchema = v.picklist(['yes', 'no', 'unknown']);

const fingerprintSchema: v.GenericSchema<ContentFingerprint> = v.object({
  h1: v.nullable(v.string()),
  textHash: v.number(),
  textLength: v.number(),
  proseLength: v.number(),
  uniqueProseLength: v.number(),
  samples: v.string(),
  linkCount: v.number(),
  placeholder: v.nullable(v.picklist(PLACEHOLDER_KINDS)),
});

const reportSchema = v.object({
  formatVersion: v.number(),
  bot: v.pipe(v.string(), v.check(isUserAgentToken)),
  complete: v.boolean(),
  pages: v.pipe(
    v.array(
      v.object({
        url: httpUrlSchema,
        status: v.nullish(v.number(), null),
        index: answerSchema,
        follow: v.optional(answerSchema, 'unknown'),
        reason: v.optional(v.picklist(REASONS)),
        title: v.nullish(v.string(), null),
        redirectsTo: v.nullish(httpUrlSchema, null),
        refreshesTo: v.nullish(httpUrlSchema),
        via: v.optional(v.string()),
        mediaType: v.nullish(v.string()),
        content: v.nullish(fingerprintSchema),
        reachableByLinks: v.optional(v.boolean()),
        rendered: v.optional(v.boolean()),
      }),
    ),
    v.nonEmpty(),
  ),
  findings: v.optional(v.array(v.object({ id: v.string(), urls: v.array(v.string()) })), []),
});

function toBaseline({ bot, complete: isCrawlComplete, pages, findings }: v.InferOutput<typeof reportSchema>): Baseline {
  const snapshots = new UrlMap<PageSnapshot>();
  for (const page of pages) {
    const reason = page.reason ?? (page.index === 'yes' ? 'indexable' : 'not-fetched');
    // Version 0.1.0 listed two spellings of one URL separately, and could report one as canonicalised to the other.
    if (snapshots.get(page.url)?.index !== 'yes') snapshots.set(page.url, { ...page, reason });
  }
  const startPage = pages.find(({ via }) => via === 'start') ?? pages[0]!;
  const redirectChain = traceRedirects(startPage.url, (url) => snapshots.get(url)?.redirectsTo);
  const lacksFingerprints = pages.every(({ content }) => content === undefined);
  const revisedReasons = new UrlMap<Reason>();
  for (const { id, urls } of lacksFingerprints ? findings : []) {
    const reason = REASONS_BY_FINDING.get(id);
    if (reason) for (const url of urls) revisedReasons.set(url, reason);
  }
  return {
    botId: bot.toLowerCase(),
    isCrawlComplete,
    startRedirectChain: redirectChain.filter((url) => snapshots.has(url)),
    pages: [...snapshots.values()],
    lacksFingerprints,
    revisedReasons,
  };
}

/** Parses `bytes` as a JSON report. On failure, returns a `problem` that completes the sentence "The file …". */
export function readBaseline(bytes: Uint8Array): Baseline | { problem: string } {
  if (bytes.length > BASELINE_MAX_BYTES) return { problem: 'is over 200 MB' };
  // PowerShell's `>` operator writes UTF-16 with a byte order mark.
  const text = legacyHookDecode(bytes, 'utf-8').trim();
  if (text === '') return { problem: 'is empty' };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { problem: text.startsWith('{') ? 'is cut off or damaged' : 'is not JSON' };
  }
  if (v.is(v.object({ formatVersion: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }), json)) {
    return { problem: `has format ${json.formatVersion}, from a newer Crawlsight than this one` };
  }
  const parseResult = v.safeParse(reportSchema, json, { abortEarly: true });
  if (!parseResult.success) {
    const fieldPath = v.getDotPath(parseResult.issues[0]);
    return { problem: `is not a Crawlsight report${fieldPath ? `: "${fieldPath}" is missing or wrong` : ''}` };
  }
  return toBaseline(parseResult.output);
}
