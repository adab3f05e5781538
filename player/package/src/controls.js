// The mouse, the first finger and the keys.

/**
 * @typedef {object} Target
 * @property {(event: PointerEvent) => number[] | undefined} pointAt In design coordinates.
 * @property {(point: number[]) => boolean} takes Whether a Tappable, a Button or a Draggable takes it.
 * @property {(input: unknown) => void} give
 * @property {() => void} wake Called for each gesture.
 */

/**
 * A touch that the scene does not take scrolls the page, and reaches the scene as a tap only if it scrolls nothing.
 * @param {HTMLElement} box
 * @param {Target} target
 * @param {{ takesAll: boolean, signal: AbortSignal }} options
 */
export function listen(box, target, { takesAll, signal }) {
  /** @type {{ id: number, isTaken: boolean } | undefined} */
  let holder;
  /** The names that the held keys went down under, since Shift may come or go. @type {Map<string, string>} */
  const keys = new Map();
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) => box.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    const at = event.isPrimary && event.button === 0 && target.pointAt(event);
    if (!at) return;
    target.wake();
    holder = { id: event.pointerId, isTaken: takesAll || event.pointerType === "mouse" || target.takes(at) };
    if (!holder.isTaken) return;
    if (event.isTrusted) box.setPointerCapture(event.pointerId);
    target.give({ Pointer: { Press: at } });
  });
  // It follows `pointerdown`, and is the only event that can still keep the page from scrolling.
  on("touchstart", (event) => holder?.isTaken && event.cancelable && event.preventDefault());
  on("pointermove", (event) => {
    const at = holder?.id === event.pointerId && holder.isTaken && target.pointAt(event);
    if (at) target.give({ Pointer: { Drag: at } });
  });
  on("pointerup", (event) => {
    if (holder?.id !== event.pointerId) return;
    const [at, { isTaken }] = [target.pointAt(event), holder];
    holder = undefined;
    target.wake();
    if (at) target.give(isTaken ? { Pointer: { Release: at } } : { Tap: { at } });
  });
  on("pointercancel", (event) => {
    if (holder?.id !== event.pointerId) return;
    if (holder.isTaken) target.give({ Pointer: "Cancel" });
    holder = undefined;
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === " " ? "Space" : [...event.key].length === 1 ? event.key.toUpperCase() : event.key;
    if (takesAll && /^(Space|Arrow)/.test(key)) event.preventDefault();
    target.wake();
    if (keys.has(event.code)) return;
    keys.set(event.code, key);
    target.give({ Key: { name: key, down: true } });
  });
  const release = (/** @type {string} */ code) => {
    const name = keys.get(code);
    if (keys.delete(code)) target.give({ Key: { name, down: false } });
  };
  on("keyup", (event) => release(event.code));
  on("blur", () => [...keys.keys()].forEach(release));
}
