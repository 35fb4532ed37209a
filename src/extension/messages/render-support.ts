/**
 * True if the browser has offscreen documents, which an isolated render requires. Firefox has none. The value is a
 * build-time constant, so the Firefox build omits the renderer.
 */
export const CAN_RENDER_IN_ISOLATION = import.meta.env.MODE === 'chrome';
