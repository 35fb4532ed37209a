import type { JSX } from 'preact';
import type { RobotsTesterProps } from './robots-tester-state.ts';

/** Renders a button that moves the editor cursor to `line` of the draft. */
export function LineButton({ tester, line }: RobotsTesterProps & { line: number }): JSX.Element {
  return (
    <button class="line" onClick={() => (tester.requestedLine.value = { line })}>
      Line {line}
    </button>
  );
}
