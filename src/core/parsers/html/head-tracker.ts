import { ELEMENT_KIND } from './element-kinds.ts';
import { HTML_LIMITS } from './html-limits.ts';

/**
 * Tracks the HTML insertion modes up to "after head": head elements are inserted into `<head>` until the body starts.
 */
export class HeadTracker {
  isOpen = true;
  endedBy: string | null = null;
  private hasSeenEndTag = false;

  handleStartTag(name: string, kind: number): void {
    if (name === 'body' || name === 'frameset') this.isOpen = false;
    else if (!(kind & ELEMENT_KIND.head) || (name === 'noscript' && this.hasSeenEndTag))
      this.closeHead(`<${name.slice(0, HTML_LIMITS.maxLabelLength)}>`);
  }

  handleEndTag(name: string): void {
    if (name === 'head') this.hasSeenEndTag = true;
    else if (name === 'body' || name === 'html' || name === 'br') this.closeHead(`</${name}>`);
  }

  handleText(text: string): void {
    if (/[^\t\n\f\r ]/.test(text)) this.closeHead('text');
  }

  private closeHead(cause: string): void {
    this.isOpen = false;
    if (!this.hasSeenEndTag) this.endedBy = cause;
  }
}
