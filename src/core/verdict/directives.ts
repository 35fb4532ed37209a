import { getHeaderValues, type HeaderLines } from '../http/headers.ts';
import type { PageRecord } from '../model/page-record.ts';
import { HTML_LIMITS } from '../parsers/html/html-limits.ts';
import type { HtmlRecord } from '../parsers/html/html-record.ts';
import type { BotProfile, DirectivePolicy } from './bots/bot-profile.ts';
import { BOTS } from './bots/bot-registry.ts';
import { type Directive, parseDirectives, parseExpiry } from './directive-syntax.ts';
import { isReadInHead } from './head-position.ts';

/** Why it is uncertain whether a directive applies to a bot. */
export type UncertaintyReason = 'undocumented' | 'joined-headers' | 'size-limit';

/** A directive that applies to a bot, with its source. */
export interface DirectiveSignal extends Pick<Directive, 'name' | 'value'> {
  origin: 'header' | 'tag' | 'script';
  /** The source text of the tag or header line, for display. */
  source: string;
  uncertainty: UncertaintyReason | null;
  /** Set for a staging site's noindex or nofollow that the run ignores. */
  isIgnored?: true;
}

export interface Restrictions {
  noindex: DirectiveSignal | null;
  nofollow: DirectiveSignal | null;
  expired: DirectiveSignal | null;
}

const getGeneralTagUncertainty = ({ readsGeneralTag }: DirectivePolicy): UncertaintyReason | null =>
  readsGeneralTag === 'yes' ? null : 'undocumented';

const KNOWN_DIRECTIVE_NAMES = new Set([
  ...BOTS.flatMap(({ directives }) => directives.supportedDirectives),
  'index',
  'follow',
  'all',
]);
const MAX_UNFILTERED_DIRECTIVES = 100;

/**
 * Parses a header `line`. After the first `MAX_UNFILTERED_DIRECTIVES` directives, drops unknown names and duplicates.
 */
function parseHeaderDirectives(line: string): Directive[] {
  const seenDirectives = new Set<string>();
  return parseDirectives(line, true).filter((directive, index) => {
    if (index < MAX_UNFILTERED_DIRECTIVES) return true;
    return (
      KNOWN_DIRECTIVE_NAMES.has(directive.name) &&
      seenDirectives.size < seenDirectives.add(JSON.stringify(directive)).size
    );
  });
}

/**
 * Truncates `line` to `HTML_LIMITS.maxSourceLength` characters, and appends the directive `name` if truncation removed
 * it.
 */
function truncateHeaderLine(line: string, name: string): string {
  if (line.length <= HTML_LIMITS.maxSourceLength) return line;
  const prefix = line.slice(0, HTML_LIMITS.maxSourceLength);
  return prefix.toLowerCase().includes(name)
    ? `${prefix}…`
    : `${prefix}… ${name.slice(0, HTML_LIMITS.maxSourceLength)}`;
}

const IGNORABLE_DIRECTIVE_NAMES = new Set(['noindex', 'nofollow', 'none']);
/** Not a meta name, because those are in lower case. */
const HEADER_SOURCE_NAME = 'X-Robots-Tag';

/** Identifies a tag or header line, regardless of the order, case and spacing of its directives. */
const getSourceKey = (sourceName: string, directives: Directive[]): string =>
  JSON.stringify([sourceName, ...directives.map(({ scope, name, value }) => `${scope} ${name} ${value}`).sort()]);

/** Returns the keys of the robots header lines and tags of `record`, including the tags that scripts added. */
export const getDirectiveSourceKeys = ({ headers, html, rendering }: PageRecord): Set<string> =>
  new Set([
    ...getHeaderValues(headers, 'x-robots-tag').map((line) =>
      getSourceKey(HEADER_SOURCE_NAME, parseHeaderDirectives(line)),
    ),
    ...[html, rendering?.html]
      .flatMap((reading) => reading?.metaTags ?? [])
      .map(({ name, content }) => getSourceKey(name, parseDirectives(content, false))),
  ]);

/** Returns the `signals` of one tag or header line, with its noindex and nofollow flagged if `policy` ignores them. */
function flagIgnoredSignals(
  policy: DirectivePolicy,
  sourceName: string,
  sourceDirectives: Directive[],
  signals: DirectiveSignal[],
): DirectiveSignal[] {
  if (!policy.ignoredSourceKeys?.has(getSourceKey(sourceName, sourceDirectives))) return signals;
  return signals.map((signal) =>
    IGNORABLE_DIRECTIVE_NAMES.has(signal.name) ? { ...signal, isIgnored: true } : signal,
  );
}

/** Returns the distinct tags and header lines of the ignored `signals`. */
export const getIgnoredSources = (signals: DirectiveSignal[]): string[] => [
  ...new Set(signals.flatMap(({ isIgnored, source }) => (isIgnored ? [source] : []))),
];

/** Caches the parsed header lines, because they are read once per bot and a line may be 256 KiB long. */
const parsedHeaderCache = new WeakMap<HeaderLines, [line: string, directives: Directive[]][]>();

export function getHeaderSignals(
  { headers, hasJoinedHeaders }: PageRecord,
  { directives }: BotProfile,
): DirectiveSignal[] {
  const lines = getHeaderValues(headers, 'x-robots-tag');
  if (lines.length === 0) return [];
  return parsedHeaderCache
    .getOrInsertComputed(headers, () => lines.map((line) => [line, parseHeaderDirectives(line)]))
    .flatMap(([line, lineDirectives]) => {
      const signals = lineDirectives.flatMap(({ name, value, scope, isAfterHeaderJoin }): DirectiveSignal[] => {
        const appliesToBot = scope === null || directives.names.includes(scope);
        // In joined headers, a directive after a bot-specific one may have been a separate line that applies to all
        // bots.
        const canApplyToAllBots = hasJoinedHeaders && isAfterHeaderJoin;
        if (!appliesToBot && !canApplyToAllBots) return [];
        const isAmbiguous = canApplyToAllBots && (!appliesToBot || getGeneralTagUncertainty(directives) !== null);
        const uncertainty = isAmbiguous
          ? 'joined-headers'
          : scope === null
            ? getGeneralTagUncertainty(directives)
            : null;
        return [
          { name, value, origin: 'header', source: `X-Robots-Tag: ${truncateHeaderLine(line, name)}`, uncertainty },
        ];
      });
      return flagIgnoredSignals(directives, HEADER_SOURCE_NAME, lineDirectives, signals);
    });
}

export function getMetaTagSignals(html: HtmlRecord | null, bot: BotProfile): DirectiveSignal[] {
  const { directives } = bot;
  const [minByteLimit, maxByteLimit] = bot.htmlByteLimitRange;
  return (html?.metaTags ?? []).flatMap((tag) => {
    const { name: metaName, content, source, offset } = tag;
    if (metaName !== 'robots' && !(directives.metaNames ?? directives.names).includes(metaName)) return [];
    if (offset > maxByteLimit || (directives.isHeadOnly && !isReadInHead(tag, html, bot))) return [];
    const uncertainty =
      offset > minByteLimit ? 'size-limit' : metaName === 'robots' ? getGeneralTagUncertainty(directives) : null;
    const tagDirectives = parseDirectives(content, false);
    const signals = tagDirectives.map(({ name, value }): DirectiveSignal => ({
      name,
      value,
      origin: 'tag',
      source,
      uncertainty,
    }));
    return flagIgnoredSignals(directives, metaName, tagDirectives, signals);
  });
}

/** The signals that impose each restriction. Signals without an `uncertainty` come first. */
export type RestrictionSignals = Record<keyof Restrictions, DirectiveSignal[]>;

/** Returns the `signals` that restrict the bot at the time `now`, grouped by restriction. */
export function findRestrictionSignals(
  signals: DirectiveSignal[],
  { directives }: BotProfile,
  now: number,
): RestrictionSignals {
  const rankSignals = (matchingSignals: DirectiveSignal[]): DirectiveSignal[] =>
    matchingSignals
      .filter(({ isIgnored }) => !isIgnored)
      .map((signal): DirectiveSignal =>
        directives.supportedDirectives.includes(signal.name) ? signal : { ...signal, uncertainty: 'undocumented' },
      )
      .sort((a, b) => Number(a.uncertainty !== null) - Number(b.uncertainty !== null));
  const findRestrictiveSignals = (forbiddingName: string, permittingName: string): DirectiveSignal[] => {
    const isPermitted =
      directives.conflictResolution === 'permissive' &&
      signals.some(({ name, origin }) => origin !== 'header' && (name === permittingName || name === 'all'));
    return isPermitted ? [] : rankSignals(signals.filter(({ name }) => name === forbiddingName || name === 'none'));
  };
  const expiredSignals = signals.filter(
    ({ name, value }) => name === 'unavailable_after' && (parseExpiry(value) ?? Infinity) <= now,
  );
  return {
    noindex: findRestrictiveSignals('noindex', 'index'),
    nofollow: findRestrictiveSignals('nofollow', 'follow'),
    expired: rankSignals(expiredSignals),
  };
}

export const selectStrongestSignals = ({ noindex, nofollow, expired }: RestrictionSignals): Restrictions => ({
  noindex: noindex[0] ?? null,
  nofollow: nofollow[0] ?? null,
  expired: expired[0] ?? null,
});

/** Returns the strongest signal for each restriction that applies to `bot` at the time `now`. */
export const getRestrictions = (signals: DirectiveSignal[], bot: BotProfile, now: number): Restrictions =>
  selectStrongestSignals(findRestrictionSignals(signals, bot, now));
