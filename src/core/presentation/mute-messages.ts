import type { AppliedMute } from '../findings/mutes.ts';
import { formatSection, indentLines } from '../text/text-blocks.ts';
import { formatCount } from '../text/text-format.ts';

export const MUTES_TITLE = 'Muted findings';

/** Describes the URLs that `mute` excludes. `formatUrl` formats its `url` for the output format. */
export function describeMuteScope(
  { url, urlCount }: AppliedMute,
  formatUrl: (url: string) => string = (text) => text,
): string {
  if (urlCount === 0) return `${url === null ? 'All URLs' : formatUrl(url)} (no match in this report)`;
  return url === null ? `All URLs (${formatCount(urlCount, 'URL')} in this report)` : formatUrl(url);
}

/** Returns the plain-text section that lists `mutes`, or an empty array if there are none. */
export const formatMutesSection = (mutes: readonly AppliedMute[]): string[] =>
  formatSection(
    MUTES_TITLE,
    indentLines(mutes.map((mute) => `${mute.title ? `${mute.title} ` : ''}[${mute.id}]: ${describeMuteScope(mute)}`)),
  );
