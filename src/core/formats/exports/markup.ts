import { escapeUTF8 } from 'entities/escape';
import { escapeControlCharacters } from '../../text/control-characters.ts';

/** Trusted markup. Any other value is escaped when it is interpolated. */
export interface Markup {
  readonly source: string;
}

type MarkupPart = Markup | string | number | false | null | MarkupPart[];

function serializePart(part: MarkupPart): string {
  if (part === null || part === false) return '';
  if (Array.isArray(part)) return part.map(serializePart).join('');
  return typeof part === 'object' ? part.source : escapeUTF8(escapeControlCharacters(String(part)));
}

export const markup = (strings: TemplateStringsArray, ...parts: MarkupPart[]): Markup => ({
  source: strings.reduce((source, literal, index) => source + serializePart(parts[index - 1]!) + literal),
});
