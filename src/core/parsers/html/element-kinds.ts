/** Bit flags for the element categories of HTML tree construction (section 13.2.6), plus two for text extraction. */
export const ELEMENT_KIND = {
  void: 1,
  rawText: 2,
  /** The element is allowed in `<head>`. */
  head: 4,
  /** The element stops the stack search for an open inline element. */
  special: 8,
  /** The element stops the stack search for any open element. */
  scope: 16,
  formatting: 32,
  closesParagraph: 64,
  /** The element closes the enclosing SVG or MathML content. */
  breakout: 128,
  tablePart: 256,
  heading: 512,
  /** The element is a text block boundary. */
  block: 1024,
  /** The element's end tag is optional. */
  impliedEnd: 2048,
  /** The element contains navigation text, which is excluded from the prose. */
  navigation: 4096,
} as const;

const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const TABLE_PARTS = 'caption colgroup tbody td tfoot th thead tr';
const SCOPE_ELEMENTS = 'applet caption marquee object table td template th';
const CONTAINER_ELEMENTS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure
  footer form header hgroup hr li listing main menu nav ol p plaintext pre search section summary table ul xmp ${HEADINGS}`;

const ELEMENT_NAMES_BY_KIND: Record<keyof typeof ELEMENT_KIND, string> = {
  void: 'area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr',
  rawText: 'iframe noembed noframes noscript plaintext script style textarea title xmp',
  head: 'base basefont bgsound head html link meta noframes noscript script style template title',
  special: `${CONTAINER_ELEMENTS} ${TABLE_PARTS} ${SCOPE_ELEMENTS} button select`,
  scope: SCOPE_ELEMENTS,
  formatting: 'a b big code em font i nobr s small strike strong tt u',
  closesParagraph: CONTAINER_ELEMENTS,
  breakout: `b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre
    ruby s small span strike strong sub sup table tt u ul var ${HEADINGS}`,
  tablePart: TABLE_PARTS,
  heading: HEADINGS,
  block: `${CONTAINER_ELEMENTS} ${TABLE_PARTS} br button legend select textarea`,
  impliedEnd: 'dd dt li optgroup option p rb rp rt rtc',
  navigation: 'a aside footer nav',
};

const KIND_BY_ELEMENT_NAME = new Map<string, number>();
for (const [kind, bit] of Object.entries(ELEMENT_KIND)) {
  for (const name of ELEMENT_NAMES_BY_KIND[kind as keyof typeof ELEMENT_KIND].split(/\s+/))
    KIND_BY_ELEMENT_NAME.set(name, (KIND_BY_ELEMENT_NAME.get(name) ?? 0) | bit);
}

export const getElementKind = (name: string): number => KIND_BY_ELEMENT_NAME.get(name) ?? 0;
