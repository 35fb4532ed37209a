/** Matches numbers, dates and punctuation: text without a letter, or a number with an exponent or a unit. */
const NUMERIC_VALUE = /^(?:[^\p{L}]*|[-+]?[\d.,]+(?:e[-+]?\d+|[kmg]b?|m?s)|\d{4}-\d\d-\d\dT.*)$/iu;
const PLACEHOLDER = /^(?:yes|no|true|false|ok|none|null|n\/?a|tb[acd]|todo|gone|removed?|deleted?|done|same)$/i;
const MEDIA_TYPE = /^(?:text|image|application)\/(?:html|plain|css|xml|json|pdf|png|jpeg|gif|webp|javascript)(?:;|$)/;
/** Matches whitespace, a scheme (even a mistyped one), userinfo, or a spreadsheet formula or error value. */
const NON_PATH_SYNTAX = /[\s\uFFFD\\]|^[^/?]*[:@]|^https?\/\/|^[#=]/i;

/** Returns true if `text` can be a path written without its leading slash, such as `teas/sencha` or `about.html`. */
export const isRelativeTarget = (text: string): boolean =>
  ![NUMERIC_VALUE, PLACEHOLDER, MEDIA_TYPE, NON_PATH_SYNTAX].some((pattern) => pattern.test(text));

/** Returns true if `text` has a slash, a file extension or a slug's hyphen, which an ordinary word lacks. */
export const hasPathSyntax = (text: string): boolean =>
  isRelativeTarget(text) && /\/|\.[a-z]{2,5}(?:\?|$)|^[\p{Ll}\d]+[-_]/u.test(text);

/**
 * Converts `relativeTarget` to a URL reference. Redirect maps omit the leading slash of a root-relative path, so only
 * `./`, `../` and `?` are relative to the row's URL.
 */
export const toUrlReference = (relativeTarget: string): string =>
  /^(?:\.\.?\/|\?)/.test(relativeTarget) ? relativeTarget : `/${relativeTarget}`;
