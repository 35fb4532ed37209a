import { closestMatch } from 'leven';
import type { MetaTag } from '../../parsers/html/html-record.ts';
import { BOTS } from '../../verdict/bots/bot-registry.ts';
import { parseExpiry } from '../../verdict/directive-syntax.ts';
import type { DirectiveSignal } from '../../verdict/directives.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

/** Directives that a search engine supports or once supported, or that restate the default. */
const KNOWN_DIRECTIVES = new Set([
  ...BOTS.flatMap(({ directives }) => directives.supportedDirectives),
  ...`index follow archive cache snippet imageindex translate odp ydir noarchive nocache noodp noydir noyaca nopreview
 nositelinkssearchbox nopagereadaloud nosourceinfo noimageclick noai noimageai noml ai-training ai-grounding`.split(
    /\s+/,
  ),
]);
const SUGGESTIONS = [...KNOWN_DIRECTIVES];

const isValidLimit = (value: string): boolean => /^(?:-1|\d+)$/.test(value);
const VALUE_VALIDATORS = new Map<string, [expectedValue: string, isValidValue: (value: string) => boolean]>([
  ['max-snippet', ['a number', isValidLimit]],
  ['max-video-preview', ['a number', isValidLimit]],
  ['max-image-preview', ['none, standard or large', (value) => /^(?:none|standard|large)$/i.test(value)]],
  ['unavailable_after', ['a date such as 2030-12-31', (value) => parseExpiry(value) !== null]],
]);

function getDirectiveError({ name, value }: DirectiveSignal, nextSignal: DirectiveSignal | undefined): string | null {
  const [expectedValue, isValidValue] = VALUE_VALIDATORS.get(name) ?? [];
  if (isValidValue) return isValidValue(value ?? '') ? null : `${name} needs ${expectedValue}.`;
  if (KNOWN_DIRECTIVES.has(name)) return null;
  // "no index" is parsed as two directives, so test their concatenation.
  const joinedName = name + (nextSignal?.name ?? '');
  const suggestion = KNOWN_DIRECTIVES.has(joinedName)
    ? joinedName
    : name.length > 3 && closestMatch(name, SUGGESTIONS, { maxDistance: 2 });
  return `“${name.slice(0, 60)}” is no directive.${suggestion ? ` Did you mean “${suggestion}”?` : ''}`;
}

function getMetaNameError({ name, content }: MetaTag): string | null {
  const suggestion =
    /\bno(?:index|follow|ne)\b/i.test(content) && closestMatch(name, ['robots', 'googlebot'], { maxDistance: 1 });
  return suggestion && suggestion !== name ? `No crawler is named “${name}”. Did you mean “${suggestion}”?` : null;
}

export const directiveUnknownRule: FindingRule = {
  id: 'directive-unknown',
  severity: 'warning',
  title: 'Invalid robots directive',
  why: 'Engines ignore it.',
  fix: 'Correct its spelling or value.',
  source: DOCUMENTATION_URLS.directives,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ evidence }, { html }) => {
      const signals = evidence.signals.filter(
        ({ source, uncertainty }) => uncertainty !== 'joined-headers' && !html?.curlyQuotedTags.includes(source),
      );
      return [
        ...signals.map((signal, index) => [getDirectiveError(signal, signals[index + 1]), signal.source]),
        ...(html?.metaTags ?? []).map((meta) => [getMetaNameError(meta), meta.source]),
      ].flatMap(([error, source]) => (error ? `${error} ${source}` : []));
    }),
};
