const END_TAG_PATTERNS = new Map(
  ['title', 'textarea', 'style', 'xmp', 'iframe', 'noembed', 'noframes', 'noscript'].map((name) => [
    name,
    new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi'),
  ]),
);
const SCRIPT_DELIMITER_PATTERN = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
/** Matches `>` or one attribute. A quote starts a value only after an attribute name and `=`. */
const TAG_END_OR_ATTRIBUTE =
  />|[^\t\n\f\r />][^\t\n\f\r />=]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"[^"]*"?|'[^']*'?|[^\t\n\f\r >]*))?/g;

/**
 * Returns the index at which the script content ends. In HTML's "script data double escaped state", after `<!--` and
 * `<script>`, the next `</script>` does not close the element.
 */
function findScriptEnd(html: string, startIndex: number): number {
  let state: 'plain' | 'escaped' | 'double-escaped' = 'plain';
  SCRIPT_DELIMITER_PATTERN.lastIndex = startIndex;
  for (let match; (match = SCRIPT_DELIMITER_PATTERN.exec(html));) {
    const [delimiter] = match;
    if (delimiter === '-->') state = 'plain';
    else if (delimiter === '<!') state = state === 'plain' ? 'escaped' : state;
    else if (delimiter[1] !== '/') state = state === 'escaped' ? 'double-escaped' : state;
    else if (state === 'double-escaped') state = 'escaped';
    else return match.index;
  }
  return html.length;
}

/** Returns the end index of the content of the raw text element `name`, which begins at `startIndex`. */
export function findRawTextEnd(html: string, name: string, startIndex: number): number {
  if (name === 'script') return findScriptEnd(html, startIndex);
  const endTagPattern = END_TAG_PATTERNS.get(name);
  if (!endTagPattern) return html.length;
  endTagPattern.lastIndex = startIndex;
  return endTagPattern.exec(html)?.index ?? html.length;
}

/** Returns the index after an end tag that has attributes, whose quoted values may contain `>`. */
export function skipEndTagAttributes(html: string, startIndex: number): number {
  TAG_END_OR_ATTRIBUTE.lastIndex = startIndex;
  for (let match; (match = TAG_END_OR_ATTRIBUTE.exec(html));) if (match[0] === '>') return match.index + 1;
  return html.length;
}
