import * as v from 'valibot';
import { migrateBatch, migrateRun } from '../../model/migrations/version-1.ts';
import { batchSchema } from '../../model/schemas/batch-schema.ts';
import {
  countSchema,
  createBoundedIntegerSchema,
  createObjectSchema,
  type Schema,
  stringSchema,
} from '../../model/schemas/primitive-schemas.ts';
import { runSchema } from '../../model/schemas/run-schema.ts';
import { Site } from '../../model/site.ts';
import { compressTextBlocks } from '../../model/stored-text.ts';
import type { TextBlock } from '../../parsers/html/html-record.ts';
import { isGzip } from '../../parsers/sitemap/inflate.ts';
import { readGzipLines } from './gzip-lines.ts';
import { CorruptFileError, RUN_FILE_FORMAT, RUN_FILE_VERSION, type RunArchive, RunFileError } from './run-file.ts';

export interface ParsedRunFile extends RunArchive {
  site: Site;
}

const NOT_A_RUN_FILE_MESSAGE =
  'The file is not a Crawlsight run. Use one made by “Export run” or by --save-run, still packed.';

const headerLineSchema = v.object({ format: v.literal(RUN_FILE_FORMAT), version: v.pipe(countSchema, v.minValue(1)) });
const runLineSchema = v.object({ run: runSchema });
const batchLineSchema = v.object({ batch: batchSchema });
const textLineSchema = v.object({
  page: countSchema,
  blocks: v.array(
    createObjectSchema<TextBlock>({
      level: createBoundedIntegerSchema(6),
      text: stringSchema,
      offset: v.optional(countSchema),
      tagBoundaries: v.optional(v.array(countSchema)),
      source: v.optional(v.picklist(['raw', 'rendered'])),
    }),
  ),
});
const endLineSchema = v.object({ end: countSchema });

function parseJsonLine(line: string | void): object {
  try {
    return Object(JSON.parse(line ?? ''));
  } catch {
    return {};
  }
}

/**
 * Validates `record` against `schema`. The error message names the invalid field but not its value, which is untrusted
 * text.
 */
function validateRecord<Value>(schema: Schema<Value>, record: object): Value {
  const result = v.safeParse(schema, record, { abortEarly: true });
  if (result.success) return result.output;
  throw new CorruptFileError(`“${v.getDotPath(result.issues[0])}” is missing or has a value that no crawl gives`);
}

/**
 * Returns the format version in `header`. Throws a `RunFileError` if `header` is invalid or the version is unsupported.
 */
function readFormatVersion(header: object): number {
  const parsed = v.safeParse(headerLineSchema, header);
  if (!parsed.success) throw new RunFileError(NOT_A_RUN_FILE_MESSAGE);
  const { version } = parsed.output;
  if (version <= RUN_FILE_VERSION) return version;
  throw new RunFileError(
    `Run file version ${version} is newer than the supported version ${RUN_FILE_VERSION}. Update Crawlsight to open it.`,
  );
}

function migrateRecord(record: object, version: number): object {
  if (version === RUN_FILE_VERSION) return record;
  if ('run' in record) return { run: migrateRun(record.run) };
  return 'batch' in record ? { batch: migrateBatch(record.batch) } : record;
}

/** Validates `record`, which holds a run, and returns that run without any batch. */
export function createParsedRun(record: object): ParsedRunFile {
  const { run } = validateRecord(runLineSchema, record);
  run.stopReason ??= { cause: 'paused' };
  return { run, batches: [], texts: new Map(), site: new Site(run.settings) };
}

/** Validates `record`, which holds a batch, and applies that batch. */
export function addBatchRecord({ site, batches }: ParsedRunFile, record: object): void {
  const { batch } = validateRecord(batchLineSchema, record);
  if (batch.links.length !== batch.pages.length) throw new CorruptFileError('its pages and their links do not pair up');
  site.applyBatch({ ...batch, texts: [] });
  const isKnownId = (id: number): boolean => id < site.urls.length;
  const areLinkIdsKnown = batch.links.every((packed) => packed.every((id, index) => index % 2 === 1 || isKnownId(id)));
  if (!areLinkIdsKnown || !batch.trapPatterns.every(([id]) => isKnownId(id)))
    throw new CorruptFileError('it refers to a URL that it does not hold');
  const anchorCount = site.anchorTexts.entries.length;
  const areAnchorIdsValid = (batch.anchorIds ?? []).every(
    (ids, index) => !ids || (2 * ids.length === batch.links[index]?.length && ids.every((id) => id < anchorCount)),
  );
  if (!areAnchorIdsValid) throw new CorruptFileError('its anchor ids do not match its links and anchor texts');
  batches.push(batch);
}

function assertRunFileComplete({ site, batches, texts }: ParsedRunFile, expectedRecordCount: number): void {
  if (expectedRecordCount !== batches.length + texts.size)
    throw new CorruptFileError('some of its records are missing or repeated');
  const startedFormKeys = new Set<string>();
  for (const { kind, key } of site.probeSteps) {
    if (kind === 'opening') startedFormKeys.add(key);
    else if (kind === 'submission' && !startedFormKeys.has(key))
      throw new CorruptFileError('it holds a submission without its form');
  }
}

async function readRecords(lines: AsyncGenerator<string, void>): Promise<ParsedRunFile> {
  const version = readFormatVersion(parseJsonLine((await lines.next()).value));
  const runFile = createParsedRun(migrateRecord(parseJsonLine((await lines.next()).value), version));
  for await (const line of lines) {
    const record = migrateRecord(parseJsonLine(line), version);
    if ('end' in record) {
      assertRunFileComplete(runFile, validateRecord(endLineSchema, record).end);
      // Reading to the end of the stream also verifies the gzip checksum.
      if (!(await lines.next()).done) throw new CorruptFileError('it goes on after its end');
      return runFile;
    }
    if ('page' in record) {
      const { page, blocks } = validateRecord(textLineSchema, record);
      if (!runFile.site.pages.has(page))
        throw new CorruptFileError('it holds the text of a page that it does not hold');
      runFile.texts.set(page, await compressTextBlocks(blocks));
    } else addBatchRecord(runFile, record);
  }
  throw new CorruptFileError('it is cut off');
}

/** Parses and fully validates the untrusted run `file`. Throws a `RunFileError` at the first error. */
export async function readRunFile(file: Blob): Promise<ParsedRunFile> {
  if (file.size === 0) throw new RunFileError('The file is empty.');
  if (!isGzip(await file.slice(0, 2).bytes())) throw new RunFileError(NOT_A_RUN_FILE_MESSAGE);
  const lines = readGzipLines(file);
  try {
    return await readRecords(lines);
  } finally {
    await lines.return();
  }
}
