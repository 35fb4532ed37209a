// Converts records of format version 1 to version 2. The input is unvalidated, so anything of an unexpected shape is
// passed through for the schemas to reject.

import {
  parseChallengeMessage,
  parseFailureDetail,
  parseSitemapErrorMessage,
  parseSitemapProblemMessage,
} from './version-1-messages.ts';

type StoredRecord = Record<string, unknown>;

/** Maps a version 1 field name to its new name, the changes inside its value, both, or a converter of its value. */
interface FieldChanges {
  [oldName: string]:
    | string
    | FieldChanges
    | [newName: string, FieldChanges]
    | ((value: unknown, parent: StoredRecord) => unknown);
}

const isRecord = (value: unknown): value is StoredRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const convertChallenge = (text: unknown): unknown => (typeof text === 'string' ? parseChallengeMessage(text) : text);

const convertFailure = (failure: unknown): unknown =>
  isRecord(failure) && typeof failure.detail === 'string'
    ? { ...failure, ...parseFailureDetail(failure.detail) }
    : failure;

const convertSitemapError = (text: unknown, { status, failure }: StoredRecord): unknown =>
  typeof text === 'string' ? parseSitemapErrorMessage(text, status, isRecord(failure)) : text;

const convertSitemapProblem = (problem: unknown): unknown =>
  isRecord(problem) && typeof problem.message === 'string'
    ? { kind: problem.kind, ...parseSitemapProblemMessage(problem.message) }
    : problem;

const SETTINGS_CHANGES: FieldChanges = {
  start: 'startUrl',
  bot: 'botId',
  exclude: 'excludePatterns',
  from: 'contactEmail',
  quietHours: { from: 'startMinute', to: 'endMinute' },
  probe: { form: 'formKey' },
  repeats: ['recrawl', { quick: 'isQuick' }],
  draft: 'robotsDraft',
  production: 'productionOrigin',
};

const RUN_CHANGES: FieldChanges = {
  homeUrl: 'resolvedStartUrl',
  halt: ['stopReason', { by: 'source', rejected: 'isRejected' }],
  progress: {
    fetched: 'fetchedCount',
    submissions: 'submissionCount',
    queued: 'queuedCount',
    secondsLeft: 'remainingSeconds',
  },
  acceptedWait: 'acceptedWaitSeconds',
  lens: ['ruleOverride', { bot: 'botId', draft: 'robotsDraft' }],
  bytes: 'storedBytes',
  repeatsImport: 'isRecrawlOfImport',
};

const CANONICAL_CHANGES: FieldChanges = { qualified: 'isQualified' };
const ALTERNATE_CHANGES: FieldChanges = { absolute: 'isAbsolute' };
const REFRESH_CHANGES: FieldChanges = { seconds: 'delaySeconds' };

const PAGE_CHANGES: FieldChanges = {
  challenge: convertChallenge,
  failure: convertFailure,
  joinedHeaders: 'hasJoinedHeaders',
  bytes: 'byteCount',
  truncated: 'isTruncated',
  headerRefresh: REFRESH_CHANGES,
  headerCanonicals: CANONICAL_CHANGES,
  headerAlternates: ALTERNATE_CHANGES,
  html: {
    base: 'baseUrl',
    metas: 'metaTags',
    canonicals: CANONICAL_CHANGES,
    alternates: ALTERNATE_CHANGES,
    refreshes: REFRESH_CHANGES,
    curlyQuoted: 'curlyQuotedTags',
    resources: 'resourceUrls',
    scripts: 'scriptCount',
    challenge: convertChallenge,
  },
  revalidated: 'isRevalidated',
  changed: 'hasChanged',
  gist: 'normalizedTextHash',
};

const BATCH_CHANGES: FieldChanges = {
  robots: { local: 'isLocal', draft: 'isDraft', failure: convertFailure, challenge: convertChallenge },
  sitemaps: {
    error: convertSitemapError,
    failure: convertFailure,
    siteFault: 'isSiteError',
    contents: { whole: 'isComplete', children: 'childSitemapUrls', problems: convertSitemapProblem },
  },
  pages: PAGE_CHANGES,
  cut: 'trapPatterns',
  probeSteps: {
    page: 'pageUrl',
    seeds: 'seedKeywords',
    at: 'startedAt',
    choices: 'overrides',
    answered: 'isSuccessful',
    indexable: 'isIndexable',
    unmet: 'newLinks',
    offers: 'dependentOptions',
    kept: 'storedUrls',
    gap: 'incompleteReason',
  },
  list: { expected: 'expectedUrl' },
  home: 'resolvedStart',
  overflow: 'droppedLinkCount',
};

function renameFields(record: unknown, changes: FieldChanges): unknown {
  if (!isRecord(record)) return record;
  const entries = Object.entries(record).map(([name, value]) => {
    if (!Object.hasOwn(changes, name)) return [name, value];
    const change = changes[name]!;
    if (typeof change === 'string') return [change, value];
    const [newName, innerChanges] = Array.isArray(change) ? change : [name, change];
    const convertItem = (item: unknown): unknown =>
      typeof innerChanges === 'function' ? innerChanges(item, record) : renameFields(item, innerChanges);
    return [newName, Array.isArray(value) ? value.map(convertItem) : convertItem(value)];
  });
  return Object.fromEntries(entries);
}

/** Converts `storedSettings`, which may be partial, to version 2. Version 2 settings are returned unchanged. */
export function migrateSettings(storedSettings: unknown): unknown {
  const settings = renameFields(storedSettings, SETTINGS_CHANGES);
  // Version 1 has no `ownsServer` field; the `owner` preset implied it.
  return isRecord(settings) && 'pace' in settings ? { ownsServer: settings.pace === 'owner', ...settings } : settings;
}

export function migrateRun(storedRun: unknown): unknown {
  const run = renameFields(storedRun, RUN_CHANGES);
  if (!isRecord(run)) return run;
  const settings = migrateSettings(run.settings);
  // Only a run gets `render` here. Partial settings take it from the user's defaults.
  return { ...run, settings: isRecord(settings) ? { render: 'auto', ...settings } : settings };
}

export const migrateBatch = (storedBatch: unknown): unknown => renameFields(storedBatch, BATCH_CHANGES);
