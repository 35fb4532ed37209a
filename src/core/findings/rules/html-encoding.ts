import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

/** The character that a decoder emits for an invalid byte sequence. */
const REPLACEMENT_CHARACTER = '\uFFFD';
const ENCODED_REPLACEMENT_CHARACTER = encodeURIComponent(REPLACEMENT_CHARACTER);

export const htmlEncodingRule: FindingRule = {
  id: 'html-encoding',
  severity: 'warning',
  title: 'Character encoding mismatch',
  why: 'Its letters are lost, and links that hold them lead to other URLs. Where none is declared, each engine guesses.',
  fix: 'Save the page as UTF-8, and declare that with <meta charset="utf-8"> and in any Content-Type charset.',
  source: 'https://html.spec.whatwg.org/multipage/semantics.html#charset',
  likely: true,
  findInstances: (audit) => {
    const { site } = audit;
    const hasCorruptedUrl = site.urls.some((url) => url.includes(ENCODED_REPLACEMENT_CHARACTER));
    return collectPageInstances(audit, ({ id }, { html }) => {
      if (!html) return null;
      let corruptedText =
        [html.title, html.description, html.h1].find((text) => text?.includes(REPLACEMENT_CHARACTER)) ??
        html.canonicals.find(({ source }) => source.includes(REPLACEMENT_CHARACTER))?.source;
      if (hasCorruptedUrl) {
        site.forEachLink(id, Infinity, (target) => {
          if (site.urls[target]?.includes(ENCODED_REPLACEMENT_CHARACTER)) corruptedText ??= site.urls[target];
        });
      }
      return corruptedText && `Read as ${html.charset}, it has unreadable characters in “${corruptedText}”.`;
    });
  },
};
