import type { HtmlRecord, SourceTag } from '../parsers/html/html-record.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import { NEXT_JS_RESOURCE_PATTERN } from './platforms/platform-profiles.ts';

/** Returns true if the page is from Next.js's App Router, which streams slow metadata. The Pages Router does not. */
export const canStreamMetadata = (html: HtmlRecord | null | undefined): boolean =>
  html?.resourceUrls.some((url) => NEXT_JS_RESOURCE_PATTERN.test(url)) === true &&
  !html.resourceUrls.some((url) => url.includes('/_next/static/chunks/pages/'));

/**
 * Returns true if `tag` is in the head of the HTML that `bot` receives. Next.js positions metadata according to the
 * User-Agent.
 */
export const isReadInHead = (tag: Pick<SourceTag, 'inHead'>, html: HtmlRecord | null, bot: BotProfile): boolean =>
  tag.inHead || (bot.receivesBlockingMetadata === true && canStreamMetadata(html));
