import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type ByteString, decodeByteString } from '../../../core/parsers/robots/byte-string.ts';
import { ROBOTS_MAX_BYTES } from '../../../core/parsers/robots/parse-robots.ts';

/** The browser lays out only the visible blocks, so a 500 kB file renders quickly and remains searchable. */
const LINES_PER_BLOCK = 200;
const LINE_HEIGHT_PX = 18;

function renderLineBlocks(body: ByteString, highlightedLine: number): JSX.Element[] {
  const lines = decodeByteString(body)
    .replace(/(?:\r\n?|\n)$/, '')
    .split(/\r\n?|\n/);
  const gutterWidth = `${String(lines.length).length}ch`;
  const blocks: JSX.Element[] = [];
  for (let startLine = 1, endLine; startLine <= lines.length; startLine = endLine) {
    const isHighlighted = startLine === highlightedLine;
    endLine = isHighlighted
      ? startLine + 1
      : Math.min(startLine + LINES_PER_BLOCK, startLine < highlightedLine ? highlightedLine : Infinity);
    const blockLines = lines.slice(startLine - 1, endLine - 1);
    blocks.push(
      <div
        key={startLine}
        class={isHighlighted ? 'lines deciding' : 'lines'}
        style={{ height: `${blockLines.length * LINE_HEIGHT_PX}px` }}
      >
        <pre class="numbers" style={{ width: gutterWidth }} aria-hidden="true">
          {blockLines.map((_, index) => startLine + index).join('\n')}
        </pre>
        <pre class="text">{isHighlighted ? <mark>{blockLines[0]}</mark> : blockLines.join('\n')}</pre>
      </div>,
    );
  }
  return blocks;
}

/**
 * Renders a complete robots.txt file, scrolled to `highlightedLine`. Line numbers are 1-based; 0 highlights no line.
 */
export function RobotsFileViewer({
  body,
  highlightedLine,
}: {
  body: ByteString;
  highlightedLine: number;
}): JSX.Element {
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  const blocks = useMemo(() => renderLineBlocks(body, highlightedLine), [body, highlightedLine]);
  useLayoutEffect(() => {
    const container = scrollContainerRef.current;
    if (!container) return;
    container.scrollTop = (highlightedLine - 0.5) * LINE_HEIGHT_PX - container.clientHeight / 2;
    container.scrollIntoView({ block: 'nearest' });
  }, [blocks]);
  if (body === '') return <p class="muted">The file is empty, so it allows everything.</p>;
  return (
    <>
      <div ref={scrollContainerRef} class="robots-file" role="region" aria-label="Text of robots.txt" tabIndex={0}>
        {blocks}
      </div>
      {body.length > ROBOTS_MAX_BYTES && <p class="muted">Search engines read only the first 500 KiB of this file.</p>}
    </>
  );
}
