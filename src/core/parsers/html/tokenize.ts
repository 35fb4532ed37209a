import { Tokenizer } from 'htmlparser2';
import { skipEndTagAttributes } from './raw-text.ts';
import { StartTag } from './start-tag.ts';
import { readTagName } from './tag-names.ts';

export interface TokenHandler {
  /**
   * Handles a start tag and returns the index at which to resume. For a raw text element, this is the end of its
   * content.
   */
  onStartTag(tag: StartTag): number;
  onEndTag(name: string): void;
  /** Handles a text token. Character references in `rawText` are not decoded yet. */
  onText(rawText: string): void;
  onCdata(text: string): void;
  onComment(text: string): void;
  isCdataAllowed(): boolean;
}

const ignoreEvent = (): void => {};

/**
 * Runs htmlparser2's tokenizer over `html` from `startIndex`. Raw text and CDATA depend on the open elements, which
 * htmlparser2 does not track, so `handler` detects them and the tokenizer is restarted after each such section.
 */
export function tokenizeHtml(html: string, startIndex: number, handler: TokenHandler): void {
  // Invalidate the CDATA delimiter in the input, so that the tokenizer parses CDATA as HTML does: as a comment up to
  // the next `>`.
  const input = html.slice(startIndex).replaceAll('<![CDATA[', '<![CDATA ');
  const tag = new StartTag(html);
  let baseIndex = startIndex;
  let restartIndex = startIndex;

  const sliceInput = (start: number, end: number): string => html.slice(baseIndex + start, baseIndex + end);

  function skipToIndex(index: number): void {
    restartIndex = index;
    tokenizer.pause();
  }

  function finishTag(lastIndex: number, isSelfClosing: boolean): void {
    tag.end = baseIndex + lastIndex + 1;
    tag.isSelfClosing = isSelfClosing;
    const nextIndex = handler.onStartTag(tag);
    if (nextIndex > tag.end) skipToIndex(nextIndex);
  }

  function handleComment(start: number, lastIndex: number, delimiterLength: number): void {
    if (!handler.isCdataAllowed() || !html.startsWith('<![CDATA[', baseIndex + start - 2)) {
      return handler.onComment(sliceInput(start, lastIndex - delimiterLength));
    }
    const closeIndex = html.indexOf(']]>', baseIndex + start);
    const end = closeIndex < 0 ? html.length : closeIndex;
    handler.onCdata(html.slice(baseIndex + start + '[CDATA['.length, end));
    skipToIndex(end + ']]>'.length);
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      // Disables htmlparser2's own raw text handling.
      isInForeignContext: () => true,
      onopentagname: (start, end) =>
        tag.resetTag(readTagName(html, baseIndex + start, baseIndex + end), baseIndex + start - 1),
      onattribname: (start, end) => tag.addAttribute(baseIndex + start, baseIndex + end),
      onattribdata: (start, end) => tag.setAttributeValue(baseIndex + start, baseIndex + end),
      onopentagend: (lastIndex) => finishTag(lastIndex, false),
      onselfclosingtag: (lastIndex) => finishTag(lastIndex, html[baseIndex + lastIndex - 1] === '/'),
      onclosetag(start, end) {
        // `</>` is reported with an empty name, and closes nothing.
        if (end > start) handler.onEndTag(readTagName(html, baseIndex + start, baseIndex + end));
        if (html[baseIndex + end] !== '>') skipToIndex(skipEndTagAttributes(html, baseIndex + end));
      },
      ontext(start, end) {
        // htmlparser2 reports a tag truncated by the end of the input as text with `start` -1.
        if (start >= 0) handler.onText(sliceInput(start, end));
      },
      oncomment: handleComment,
      onattribend: ignoreEvent,
      onattribentity: ignoreEvent,
      oncdata: ignoreEvent,
      ondeclaration: ignoreEvent,
      onend: ignoreEvent,
      onprocessinginstruction: ignoreEvent,
      ontextentity: ignoreEvent,
    },
  );

  while (restartIndex < html.length) {
    baseIndex = restartIndex;
    restartIndex = html.length;
    tokenizer.reset();
    tokenizer.write(input.slice(baseIndex - startIndex));
    tokenizer.end();
  }
}
