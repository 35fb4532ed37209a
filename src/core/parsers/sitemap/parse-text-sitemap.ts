import type { SitemapContentsBuilder } from './contents-builder.ts';

/** Returns true if any line of `text` starts with an http(s) URL. */
export const isUrlList = (text: string): boolean => /^[ \t"]*https?:\/\//im.test(text);

/**
 * Parses one URL per line, and yields after each chunk. If `isTruncated` is true, the last line is incomplete and is
 * discarded.
 */
export function* parseTextSitemap(
  chunks: Iterable<string>,
  isTruncated: boolean,
  builder: SitemapContentsBuilder,
): Generator<void> {
  let partialLine = '';
  for (const chunk of chunks) {
    const lines = chunk.split(/[\r\n]+/);
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop()!;
    if (!lines.every((line) => parseLine(line, builder))) return;
    yield;
  }
  if (!isTruncated) parseLine(partialLine, builder);
}

/** Adds the URL in `line` to `builder`. Returns false if the entry limit is exceeded. */
function parseLine(line: string, builder: SitemapContentsBuilder): boolean {
  const location = line.trim();
  if (location === '') return true;
  if (!builder.countEntry()) return false;
  // Whitespace, or a separator followed by a date or the end of the line, indicates a second spreadsheet column.
  if (/\s|^"|[,;](?:\d{4}-\d\d-\d\d[^/,;]*)?$/.test(location)) {
    builder.reportDataLoss('bad-url', 'invalid-line', location);
  } else {
    builder.addEntry({ location });
  }
  return true;
}
