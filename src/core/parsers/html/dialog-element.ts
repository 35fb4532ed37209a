import type { StartTag } from './start-tag.ts';

const CONSENT_BANNER_PATTERN = /(?:^|\s)(?:cookies?|consent|onetrust)[-_]?(?:banner|bar|notice|consent|popup)/i;

/** Returns true if `tag` opens a dialog or a cookie consent banner. */
export const isDialogElement = (tag: StartTag): boolean =>
  tag.name === 'dialog' ||
  /^(?:alert)?dialog$/.test(tag.get('role') ?? '') ||
  (tag.name === 'div' && CONSENT_BANNER_PATTERN.test(`${tag.get('id') ?? ''} ${tag.get('class') ?? ''}`));
