import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: '#' } },
  token(stream) {
    if (stream.sol()) {
      if (stream.match(/^\s*user-agent\s*:[^#]*/i)) return 'heading';
      if (stream.match(/^\s*allow\s*:/i)) return 'inserted';
      if (stream.match(/^\s*disallow\s*:/i)) return 'deleted';
      if (stream.match(/^\s*[\w-]+\s*:/)) return 'keyword';
    }
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^(?:\*|\$(?=\s*(?:#|$)))/)) return 'operator';
    stream.next();
    stream.eatWhile(/[^#*$]/);
    return null;
  },
});

const highlightStyle = HighlightStyle.define([
  { tag: tags.heading, fontWeight: '700' },
  { tag: tags.inserted, color: 'var(--good)' },
  { tag: tags.deleted, color: 'var(--error)' },
  { tag: tags.keyword, color: 'var(--unknown)' },
  { tag: tags.operator, color: 'var(--warning)', fontWeight: '700' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

export const robotsLanguage: Extension = [language, syntaxHighlighting(highlightStyle)];
