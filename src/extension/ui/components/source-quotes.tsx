import type { JSX } from 'preact';

/** Renders robots.txt lines, headers or tags quoted from a site, with duplicates removed. */
export function SourceQuotes({ quotes }: { quotes: string[] }): JSX.Element {
  return (
    <>
      {[...new Set(quotes)].map((quote) => (
        <code key={quote} class="quote">
          {quote}
        </code>
      ))}
    </>
  );
}
