import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from '@codemirror/commands';
import { type Diagnostic as Mark, lintGutter, nextDiagnostic, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { escapeForDisplay } from '../../../../core/text/control-characters.ts';
import type { Diagnostic } from '../../../../core/verdict/robots-diagnostics/diagnostic.ts';
import { countGutter, setRuleCountsEffect } from './count-gutter.ts';
import { robotsLanguage } from './robots-language.ts';
import type { RobotsTesterProps, RobotsTesterState } from './robots-tester-state.ts';

/** More diagnostics in the editor would slow down typing. The list next to the editor shows all diagnostics. */
const MAX_EDITOR_DIAGNOSTICS = 1000;

const getLineRange = (doc: Text, line: number): { from: number; to: number } => doc.line(Math.min(line, doc.lines));

function toEditorDiagnostic(doc: Text, { line, severity, message, fix }: Diagnostic): Mark {
  const { from, to } = getLineRange(doc, line);
  return { from, to, severity, message: escapeForDisplay(`${message}\nFix: ${fix}`) };
}

const SERIALIZED_FIELDS = { history: historyField };
/** The document and undo history of each unmounted editor, so that Undo works after switching views. */
const serializedStates = new WeakMap<RobotsTesterState, unknown>();

function mountEditor(parent: HTMLElement, tester: RobotsTesterState): () => void {
  let editorText = tester.text.peek();
  const config = {
    doc: editorText,
    extensions: [
      lineNumbers(),
      countGutter,
      lintGutter(),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      robotsLanguage,
      placeholder('Write the rules here, starting with User-agent: *'),
      // Tab is not bound, so that it moves the focus to the next control.
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: 'F8', run: nextDiagnostic }]),
      EditorView.contentAttributes.of({ 'aria-label': 'Draft of robots.txt', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        const text = state.doc.toString();
        if (text !== editorText) tester.setDraftText((editorText = text));
      }),
    ],
  };
  const serialized = serializedStates.get(tester);
  const view = new EditorView({
    parent,
    state: serialized ? EditorState.fromJSON(serialized, config, SERIALIZED_FIELDS) : EditorState.create(config),
  });
  if (serialized) editorText = view.state.doc.toString();
  tester.requestedLine.value = null;
  const disposers = [
    effect(() => {
      if (tester.text.value === editorText) return;
      editorText = tester.text.value;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: editorText },
        annotations: isolateHistory.of('full'),
      });
    }),
    effect(() => {
      const editorDiagnostics = tester.diagnostics.value
        .slice(0, MAX_EDITOR_DIAGNOSTICS)
        .map((diagnostic) => toEditorDiagnostic(view.state.doc, diagnostic));
      view.dispatch(setDiagnostics(view.state, editorDiagnostics));
    }),
    effect(() =>
      view.dispatch({
        effects: setRuleCountsEffect.of(tester.comparison.value?.selectedBotDecisions?.urlCountByLine ?? new Map()),
      }),
    ),
    effect(() => {
      if (!tester.requestedLine.value) return;
      const { from } = getLineRange(view.state.doc, tester.requestedLine.value.line);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
      view.focus();
    }),
  ];
  return () => {
    for (const dispose of disposers) dispose();
    serializedStates.set(tester, view.state.toJSON(SERIALIZED_FIELDS));
    view.destroy();
  };
}

export function RobotsEditor({ tester }: RobotsTesterProps): JSX.Element {
  const containerRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountEditor(containerRef.current!, tester), [tester]);
  return <div ref={containerRef} class="editor" />;
}
