import type { JSX } from 'preact';
import { shortenUrl } from '../../../core/text/text-format.ts';
import { findActionUrlCause } from '../../../core/url/action-url.ts';
import { decodeUrlForDisplay } from '../../../core/url/url-display.ts';

const MAX_DISPLAY_LENGTH = 200;

/** Returns `url` decoded and truncated for display. The origin is omitted if it equals the origin of `baseUrl`. */
export function formatDisplayUrl(url: string, baseUrl?: string): string {
  const text = decodeUrlForDisplay(baseUrl ? shortenUrl(url, baseUrl) : url);
  return text.length > MAX_DISPLAY_LENGTH ? `${text.slice(0, MAX_DISPLAY_LENGTH)}…` : text;
}

/**
 * Renders `url` as a link. An action URL, such as a sign-out link, is rendered as plain text, because a click would
 * request it with the user's cookies.
 */
export function UrlLink({ url, baseUrl }: { url: string; baseUrl?: string }): JSX.Element {
  if (findActionUrlCause(url)) return <span class="url">{formatDisplayUrl(url, baseUrl)}</span>;
  return (
    <a class="url" href={url} title={url} target="_blank" rel="noreferrer">
      {formatDisplayUrl(url, baseUrl)}
    </a>
  );
}
