import { VIEWPORT } from '../../page/render-limits.ts';

/** The events, on a page frame's `<iframe>` element, between the host's content script and the page's own world. */
export const TO_PAGE_EVENT = 'crawlsight-to-page';
export const FROM_PAGE_EVENT = 'crawlsight-from-page';

export const HOST_FRAME_DEPTH = 1;
export const PAGE_FRAME_DEPTH = 2;

/** Returns the number of ancestors of this frame if it is inside an extension page, and otherwise 0. */
export function getRenderFrameDepth(): number {
  const { ancestorOrigins } = location;
  return ancestorOrigins[ancestorOrigins.length - 1]?.startsWith('chrome-extension:') ? ancestorOrigins.length : 0;
}

/** Adds a frame of the viewport's size. It is in a closed shadow root, so that `window.frames` does not expose it. */
export function appendFrame(frame: HTMLIFrameElement): HTMLElement {
  const container = document.createElement('div');
  frame.style.cssText = `position: absolute; inset: 0; width: ${VIEWPORT.width}px; height: ${VIEWPORT.height}px; border: 0`;
  container.attachShadow({ mode: 'closed' }).append(frame);
  document.body.append(container);
  // The frame has no size until layout is forced, because this document is never painted.
  frame.getBoundingClientRect();
  return container;
}
