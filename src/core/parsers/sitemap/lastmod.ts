const W3C_DATETIME = /^\d{4}(?:-\d\d(?:-(\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?)?)?$/;

/** Parses `text` as a W3C Datetime. Returns epoch milliseconds, or NaN if it is invalid. */
export function parseW3cDate(text: string): number {
  const match = W3C_DATETIME.exec(text);
  if (!match) return NaN;
  const day = Number(match[1]);
  // Reject nonexistent days, because `Date.parse` rolls 30 February over into March.
  if (day > 28 && new Date(text.slice(0, 10)).getUTCDate() !== day) return NaN;
  return Date.parse(text);
}

/**
 * Parses an RSS date in RFC 822 or W3C format. A date without a time zone returns NaN, because its value would depend
 * on the local time zone.
 */
export function parseFeedDate(text: string): number {
  return /\d [a-z]{3} \d.* (?:[+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T)$/i.test(text.slice(0, 60))
    ? Date.parse(text)
    : parseW3cDate(text);
}
