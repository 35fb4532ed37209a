const HREFLANG_PATTERN = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i;
/** Region codes that `Intl` recognises but ISO 3166-1 assigns to no country. */
const RESERVED_REGIONS = /^(?:AC|CP|CQ|DG|EA|EU|EZ|IC|Q[M-Z]|TA|UK|UN|X[A-Z]|ZZ)$/i;
/** Codes that were withdrawn from ISO 3166-1 and ISO 639-1 but that `Intl` still recognises. */
const RETIRED_REGIONS = /^(?:AN|BU|CS|DD|DY|FX|HV|NH|RH|SU|TP|VD|YD|YU|ZR)$/i;
const RETIRED_LANGUAGES = /^(?:in|iw|ji|jw|mo|sh)$/i;

const displayNamesByType = new Map<Intl.DisplayNamesType, Intl.DisplayNames>();
const hasDisplayName = (type: Intl.DisplayNamesType, code: string): boolean =>
  displayNamesByType
    .getOrInsertComputed(type, () => new Intl.DisplayNames('en', { type, fallback: 'none' }))
    .of(code) !== undefined;

/** Caches the lookup of each two- or four-letter subtag, because a sitemap can repeat subtags millions of times. */
const subtagCache = new Map<string, boolean>();
const isKnownSubtag = (type: Intl.DisplayNamesType, code: string): boolean =>
  subtagCache.getOrInsertComputed(`${type} ${code}`, () => hasDisplayName(type, code));

/**
 * Returns an error message if `code` is invalid, or null. Google accepts an ISO 639-1 language, optionally followed by
 * an ISO 15924 script and an ISO 3166-1 region.
 */
export function getHreflangError(code: string): string | null {
  if (code.toLowerCase() === 'x-default') return null;
  const [, language, script, region] = HREFLANG_PATTERN.exec(code) ?? [];
  if (!language) return `“${code.slice(0, 60)}” is not written like en, en-GB or zh-Hant.`;
  if (RETIRED_LANGUAGES.test(language)) return `“${code}” uses the retired language code ${language.toLowerCase()}.`;
  if (region && RETIRED_REGIONS.test(region)) return `“${code}” uses the retired region code ${region.toUpperCase()}.`;
  if (!isKnownSubtag('language', language.toLowerCase())) return `“${code}” does not start with a language.`;
  if (script && !isKnownSubtag('script', script[0]!.toUpperCase() + script.slice(1).toLowerCase()))
    return `“${code}” names no script.`;
  const isCountry = !region || (!RESERVED_REGIONS.test(region) && isKnownSubtag('region', region.toUpperCase()));
  return isCountry ? null : `“${code}” names no country.`;
}
