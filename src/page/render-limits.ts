/** The viewport of a rendered page, in CSS pixels. */
export const VIEWPORT = { width: 412, height: 10_000 };

/** Timers that are due within this time run. */
export const VIRTUAL_TIME_BUDGET_MS = 5000;

/** The maximum length of a serialized DOM, in UTF-16 code units. */
export const MAX_DOM_LENGTH = 16_000_000;
