/** The offset of a scroll container, which is the match of `selector` at `index`. */
export interface ScrollOffset {
  selector: string;
  index: number;
  top: number;
  left: number;
}

const USER_INPUT_EVENTS = ['wheel', 'pointerdown', 'keydown', 'input'];
const NO_ANCHORING_CLASS = 'no-scroll-anchoring';

/** The offsets whose containers are not rendered yet, or do not have their full size yet. */
let pendingOffsets: ScrollOffset[] = [];
const contentObserver = new MutationObserver(applyPendingOffsets);

function applyPendingOffsets(): void {
  pendingOffsets = pendingOffsets.filter(({ selector, index, top, left }) => {
    const container = document.querySelectorAll(selector)[index];
    container?.scrollTo({ top, left });
    return !container || Math.abs(container.scrollTop - top) >= 1;
  });
  if (pendingOffsets.length === 0) contentObserver.disconnect();
}

/** Returns the offsets of all scrolled containers in `main`, including those that are still to be restored. */
export function captureScrollOffsets(): ScrollOffset[] {
  const offsets = [...document.querySelectorAll('main, main :not(dialog, dialog *)')]
    // A grid or tree scrolls to its cursor when it is mounted, so its offset is needed even if it is 0.
    .filter((element) => element.scrollTop || element.scrollLeft || element.hasAttribute('aria-activedescendant'))
    .map((element): ScrollOffset => {
      const [className] = element.classList;
      const selector = className ? `.${CSS.escape(className)}` : element.localName;
      const index = [...document.querySelectorAll(selector)].indexOf(element);
      return { selector, index, top: element.scrollTop, left: element.scrollLeft };
    });
  const isPending = ({ selector, index }: ScrollOffset): boolean =>
    pendingOffsets.some((offset) => offset.selector === selector && offset.index === index);
  return [...offsets.filter((offset) => !isPending(offset)), ...pendingOffsets];
}

/**
 * Applies each of `offsets` as soon as its container is large enough, because views load asynchronously. User input
 * or the next call cancels those that are still pending.
 */
export function restoreScrollOffsets(offsets: ScrollOffset[]): void {
  pendingOffsets = offsets;
  // The offsets apply to the final layout, so content that loads later above them must not shift them.
  document.body.classList.toggle(NO_ANCHORING_CLASS, offsets.length > 0);
  contentObserver.observe(document.body, { subtree: true, childList: true, attributeFilter: ['style'] });
  requestAnimationFrame(applyPendingOffsets);
}

function cancelRestoration(): void {
  pendingOffsets = [];
  document.body.classList.toggle(NO_ANCHORING_CLASS, false);
}

for (const type of USER_INPUT_EVENTS) addEventListener(type, cancelRestoration, { capture: true, passive: true });
