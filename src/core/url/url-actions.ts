import {
  ACTION_OBJECT_TERMS,
  CART_TERMS,
  COMMAND_KEYS,
  COMMAND_TERMS,
  DESTRUCTIVE_VERBS,
  MIXED_SECTIONS,
  MUTATING_VERBS,
  REFERENCE_SECTIONS,
  ROUTE_KEYS,
} from './action-keywords.ts';
import { containsTerm } from './term-matching.ts';
import {
  HTML_EXTENSION_PATTERN,
  type QueryParameter,
  SCRIPT_EXTENSION_PATTERN,
  toUrlPart,
  type UrlPart,
  UUID_PATTERN,
} from './url-parts.ts';

/**
 * Returns true if `text` is a numeric, hexadecimal or UUID record id. Years are excluded, because they usually denote
 * an archive.
 */
const isRecordId = (text = ''): boolean =>
  /^(?!(?:19|20)\d\d$)\d+$|^[\da-f]{12,}$/i.test(text) || UUID_PATTERN.test(text);

const hasRecordIdParameter = (parameters: QueryParameter[]): boolean =>
  parameters.some(([key, value]) => value !== '' && /^(?:\w?id|ids|item|sku|product)$/.test(key.words.at(-1) ?? ''));

/**
 * Returns true if the part combines one of `verbs` with an object, in either order: `delete-account`, `userLogout`,
 * `remove_my_item`.
 */
function isVerbWithObject({ words, term }: UrlPart, verbs: ReadonlySet<string>): boolean {
  for (let splitIndex = 1, length = 0; splitIndex < words.length && words.length <= 4; splitIndex++) {
    const head = term.slice(0, (length += words[splitIndex - 1]!.length));
    const tail = term.slice(words[splitIndex] === 'my' ? length + 'my'.length : length);
    if (
      (verbs.has(head) && ACTION_OBJECT_TERMS.has(tail)) ||
      ((ACTION_OBJECT_TERMS.has(head) || head === 'do') && verbs.has(tail))
    )
      return true;
  }
  return false;
}

const matchesVerb = (part: UrlPart, verbs: ReadonlySet<string>): boolean =>
  verbs.has(part.term) || isVerbWithObject(part, verbs);

export function findPathActionCause(host: string, segments: UrlPart[], parameters: QueryParameter[]): string | null {
  const subdomain = /^([^.]+)\..*\./.exec(host)?.[1] ?? '';
  const hasRecordId = hasRecordIdParameter(parameters);
  let sectionKind = getSectionKind(subdomain) ?? 'plain';
  for (const [index, segment] of segments.entries()) {
    if (isActionSegment(segments, index, sectionKind, hasRecordId)) return `its path says “${segment.text}”`;
    if (sectionKind === 'reference' || sectionKind === 'private' || isTaxonomyRecordPath(segment, segments[index + 1]))
      continue;
    sectionKind = getSectionKind(segment.term) ?? (isYearSegment(segment) ? 'mixed' : sectionKind);
  }
  return null;
}

/** The kind of site section, inferred from the host and the preceding path segments. */
type SectionKind = 'plain' | 'reference' | 'mixed' | 'private';

function getSectionKind(term: string): SectionKind | null {
  if (term === 'admin' || term === 'account') return 'private';
  return REFERENCE_SECTIONS.has(term) ? 'reference' : MIXED_SECTIONS.has(term) ? 'mixed' : null;
}

function isActionSegment(segments: UrlPart[], index: number, sectionKind: SectionKind, hasRecordId: boolean): boolean {
  const segment = segments[index]!;
  const isScript = SCRIPT_EXTENSION_PATTERN.test(segment.text);
  if (sectionKind === 'reference' && !(hasRecordId && isScript)) return segment.term === 'specialuserlogout';
  const isCommand = matchesVerb(segment, COMMAND_TERMS);
  const isDestructive = matchesVerb(segment, DESTRUCTIVE_VERBS);
  if (!isCommand && !isDestructive && !matchesVerb(segment, MUTATING_VERBS)) return false;

  const precedingSegments = segments.slice(Math.max(0, index - 3), index);
  const { text: previousText = '', term: previousTerm = '' } = precedingSegments.at(-1) ?? {};
  const isDocument = HTML_EXTENSION_PATTERN.test(segment.text);
  // A number after a year is a month, so the next segment is an article slug rather than a command.
  const followsId = isRecordId(previousText) && !isDocument && !precedingSegments.some(isYearSegment);
  if (hasRecordId || followsId || isRecordId(segments[index + 1]?.text)) return true;
  if (isCommand) return isScript || previousTerm === 'api' || !MIXED_SECTIONS.has(previousTerm);
  if (!isDestructive) return CART_TERMS.has(previousTerm);
  if (isScript || ACTION_OBJECT_TERMS.has(previousTerm)) return true;
  // `/Array/remove` documents a method, whereas `/posts/my-title/delete` deletes a post.
  if (isDocument || /^[A-Z]/.test(previousText)) return false;
  return (
    sectionKind !== 'mixed' ||
    (previousText.includes('-') && !precedingSegments.some(({ term }) => /^(?:api|packages?)$/.test(term)))
  );
}

const isYearSegment = ({ text }: UrlPart): boolean => /^(?:19|20)\d\d$/.test(text);

/**
 * Returns true if `section` is a tag or category segment followed by a record id. `/tags/7/delete` deletes a tag,
 * whereas `/tags/delete` lists pages and `/docs/7/delete` is versioned documentation.
 */
const isTaxonomyRecordPath = (section: UrlPart, nextSegment?: UrlPart): boolean =>
  /^(?:tags?|category)$/.test(section.term) && isRecordId(nextSegment?.text);

export function findQueryActionCause(parameters: QueryParameter[]): string | null {
  const hasRecordId = hasRecordIdParameter(parameters);
  for (const [key, text] of parameters) {
    if (/^(?:0|false|no|off)$/i.test(text)) continue;
    const isFlagValue = isRecordId(text) || /^(?:|true|yes|on|all)$/i.test(text);
    const isActionKey =
      matchesVerb(key, COMMAND_TERMS) ||
      isVerbWithObject(key, DESTRUCTIVE_VERBS) ||
      (DESTRUCTIVE_VERBS.has(key.term) && isFlagValue) ||
      (matchesVerb(key, MUTATING_VERBS) && isRecordId(text) && (text !== '1' || hasRecordId));
    if (isActionKey) return `its query says “${key.text}”`;

    const isCommand = COMMAND_KEYS.has(key.term);
    if (!isCommand && !ROUTE_KEYS.has(key.term) && key.term !== 'title') continue;
    const value = toUrlPart(text);
    const lastRoutePart = toUrlPart(value.text.split(/[/.:]/).at(-1) ?? '');
    const isActionValue = isCommand
      ? containsTerm(value.words, COMMAND_TERMS) ||
        (containsTerm(value.words, DESTRUCTIVE_VERBS) && !/filter|facet/.test(value.term)) ||
        (matchesVerb(lastRoutePart, MUTATING_VERBS) &&
          (hasRecordId || lastRoutePart.words.length > 1 || lastRoutePart.term !== 'add') &&
          lastRoutePart.term !== 'clear')
      : key.term === 'title'
        ? value.term === 'specialuserlogout'
        : matchesVerb(lastRoutePart, COMMAND_TERMS) ||
          (hasRecordId &&
            (matchesVerb(lastRoutePart, DESTRUCTIVE_VERBS) || matchesVerb(lastRoutePart, MUTATING_VERBS)));
    if (isActionValue) return `its query says “${key.text}=${value.text}”`;
  }
  return null;
}
