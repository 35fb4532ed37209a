import { HTML_LIMITS } from './html-limits.ts';
import type { HtmlRecord } from './html-record.ts';
import type { StartTag } from './start-tag.ts';

const MEDIA_ELEMENTS = new Set(['audio', 'embed', 'frame', 'iframe', 'image', 'img', 'object', 'video']);
/** Attributes that contain the media URL, in priority order. A lazy-loaded image has a placeholder in `src`. */
const SOURCE_ATTRIBUTES = ['data-src', 'data-lazy-src', 'data-original', 'src', 'srcset', 'data'];
const GRAPHIC_ELEMENTS = new Set(['canvas', 'svg']);
const PLACEHOLDER_NAME_PATTERN = /(?<![a-z])(?:(?:pre)?load(?:er|ing)|spinner|splash|logo)(?![a-z])/i;
const HIDDEN_STYLE_PATTERN = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** A `<noscript>` that mentions JavaScript and is shorter than this is treated as an "enable JavaScript" notice. */
const MAX_SCRIPT_NOTICE_LENGTH = 400;

/** Returns true for a tracking pixel or a hidden element. */
const isInvisible = (tag: StartTag): boolean =>
  tag.has('hidden') ||
  HIDDEN_STYLE_PATTERN.test(tag.get('style') ?? '') ||
  ['width', 'height'].every((name) => /^[01](?:px)?$/.test(tag.get(name) ?? ''));

const isPlaceholder = (tag: StartTag): boolean =>
  GRAPHIC_ELEMENTS.has(tag.name) ||
  (tag.name === 'img' && ['src', 'alt', 'class'].some((name) => PLACEHOLDER_NAME_PATTERN.test(tag.get(name) ?? '')));

/** Collects the content that the body text omits: media, frames and the content of `<noscript>`. */
export class MediaCollector {
  /** The unresolved URLs of visible media and frames. */
  readonly sourceUrls: string[] = [];
  private media: NonNullable<HtmlRecord['media']> = 'none';
  private hasNoscriptContent = false;
  private noscriptText = '';

  addTag(tag: StartTag, isInNoscript: boolean): void {
    if (!isInNoscript && (MEDIA_ELEMENTS.has(tag.name) || tag.name === 'source')) this.addSource(tag);
    if (this.media === 'content') return;
    if (!(MEDIA_ELEMENTS.has(tag.name) || GRAPHIC_ELEMENTS.has(tag.name)) || isInvisible(tag)) return;
    if (isInNoscript) this.hasNoscriptContent ||= !isPlaceholder(tag);
    else this.media = isPlaceholder(tag) ? 'placeholder' : 'content';
  }

  private addSource(tag: StartTag): void {
    if (this.sourceUrls.length >= HTML_LIMITS.maxMediaSourceCount || isInvisible(tag)) return;
    const name = SOURCE_ATTRIBUTES.find((attribute) => tag.get(attribute));
    if (name) this.sourceUrls.push(tag.get(name)!);
  }

  addNoscriptText(text: string): void {
    if (this.noscriptText.length < MAX_SCRIPT_NOTICE_LENGTH) this.noscriptText += text.trim();
  }

  endNoscript(): void {
    const text = this.noscriptText;
    const isScriptNotice = text.length < MAX_SCRIPT_NOTICE_LENGTH && /javascript|\bjs\b/i.test(text);
    this.hasNoscriptContent ||= text !== '' && !isScriptNotice;
    this.noscriptText = '';
  }

  getMediaSummary(): Pick<HtmlRecord, 'media' | 'hasNoscriptContent'> {
    return { media: this.media, hasNoscriptContent: this.hasNoscriptContent };
  }
}
