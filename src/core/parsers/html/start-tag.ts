import { decodeHTMLAttribute } from 'entities/decode';

/**
 * The start tag being parsed. Attributes are stored as indexes, because most are never read. The instance is reused for
 * the next tag.
 */
export class StartTag {
  name = '';
  start = 0;
  /** The index after the tag's `>`. */
  end = 0;
  isSelfClosing = false;
  /** The union of `1 << length` over the attribute names. It rules out a set of names in one comparison. */
  nameLengthMask = 0;
  private readonly html: string;
  /** Four indexes per attribute: the start and end of its name, and the start and end of its value. */
  private readonly attributeSpans: number[] = [];
  private spanLength = 0;

  constructor(html: string) {
    this.html = html;
  }

  resetTag(name: string, start: number): void {
    this.name = name;
    this.start = start;
    this.spanLength = 0;
    this.nameLengthMask = 0;
  }

  addAttribute(start: number, end: number): void {
    const { attributeSpans } = this;
    this.nameLengthMask |= 1 << (end - start);
    attributeSpans[this.spanLength++] = start;
    attributeSpans[this.spanLength++] = end;
    attributeSpans[this.spanLength++] = end;
    attributeSpans[this.spanLength++] = end;
  }

  setAttributeValue(start: number, end: number): void {
    this.attributeSpans[this.spanLength - 2] = start;
    this.attributeSpans[this.spanLength - 1] = end;
  }

  get source(): string {
    return this.html.slice(this.start, this.end);
  }

  has(name: string): boolean {
    return this.findAttributeIndex(name) >= 0;
  }

  get(name: string): string | undefined {
    const spanIndex = this.findAttributeIndex(name);
    if (spanIndex < 0) return undefined;
    const value = this.html.slice(this.attributeSpans[spanIndex + 2], this.attributeSpans[spanIndex + 3]);
    if (!value.includes('&') && !value.includes('\r') && !value.includes('\0')) return value;
    return decodeHTMLAttribute(value.replace(/\r\n?/g, '\n').replaceAll('\0', '\uFFFD'));
  }

  /**
   * Returns the index of attribute `name` in `attributeSpans`, or -1. If the attribute is repeated, the first
   * occurrence is used.
   */
  private findAttributeIndex(name: string): number {
    for (let spanIndex = 0; spanIndex < this.spanLength; spanIndex += 4) {
      const start = this.attributeSpans[spanIndex]!;
      const end = this.attributeSpans[spanIndex + 1]!;
      if (end - start === name.length && this.matchesAttributeName(start, name)) return spanIndex;
    }
    return -1;
  }

  /** Returns true if the text at `start` equals the lower-case `name`, ignoring ASCII case. */
  private matchesAttributeName(start: number, name: string): boolean {
    for (let index = 0; index < name.length; index++) {
      const charCode = this.html.charCodeAt(start + index);
      if ((charCode >= 0x41 && charCode <= 0x5a ? charCode + 0x20 : charCode) !== name.charCodeAt(index)) return false;
    }
    return true;
  }
}
