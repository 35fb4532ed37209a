/** Attributes that make Google ignore a canonical. */
export const CANONICAL_QUALIFIERS = ['hreflang', 'lang', 'media', 'type'];

export const isAbsoluteHttpUrl = (href: string): boolean => /^\s*https?:\/\//i.test(href);

/** Splits a `rel` attribute into lower-case keywords. Commas count as separators, because Google accepts them. */
export const parseRelKeywords = (rel: string | undefined): string[] => rel?.toLowerCase().split(/[\t\n\f\r ,]+/) ?? [];
