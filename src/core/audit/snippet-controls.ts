import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import type { DirectiveSignal } from '../verdict/directives.ts';
import type { Verdict } from '../verdict/verdict.ts';

/** Returns the directives of a page that certainly apply to `bot`, and that its vendor documents. */
export const getDocumentedSignals = ({ evidence }: Verdict, { directives }: BotProfile): DirectiveSignal[] =>
  evidence.signals.filter(
    ({ name, uncertainty }) => uncertainty === null && directives.supportedDirectives.includes(name),
  );

/** Returns true for `nosnippet` and `max-snippet:0`, which forbid any text snippet. */
export const isSnippetForbidden = ({ name, value }: DirectiveSignal): boolean =>
  name === 'nosnippet' || (name === 'max-snippet' && /^0+$/.test(value ?? ''));
