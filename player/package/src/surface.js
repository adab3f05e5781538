// The player's elements: a box that fills its container, the canvas in it, and the poster.

/** @import { Backend, Generated } from "./files.js" */

const LONGEST_SIDE = 16384;
const SIDES = /** @type {const} */ (["left", "right", "top", "bottom"]);
const FILLS = "position:absolute;left:0;top:0;width:100%;height:100%";

/**
 * Those that this browser may be able to use, the better first.
 * @returns {Promise<Backend[]>}
 */
export async function likelyBackends() {
  const adapter = await /** @type {any} */ (navigator).gpu?.requestAdapter().catch(() => null);
  /** @type {Backend[]} */
  const webgl2 = "WebGL2RenderingContext" in globalThis ? ["webgl2"] : [];
  return adapter ? ["webgpu", ...webgl2] : webgl2;
}

/**
 * A browser would otherwise keep the GPU's memory until it next collects garbage. Chromium can hang if a device is
 * destroyed with work in flight.
 * @param {HTMLCanvasElement} canvas
 */
function releaseDevice(canvas) {
  const context = /** @type {any} */ (canvas.getContext("webgpu"));
  const device = context?.getConfiguration?.()?.device;
  const destroy = () => device.destroy();
  context?.unconfigure();
  device?.queue.onSubmittedWorkDone().then(destroy, destroy);
}

export class Surface {
  box = document.createElement("div");
  /** In the canvas's pixels. */
  screen = { size: [1, 1], left: 0, right: 0, top: 0, bottom: 0 };
  /** The Rust side, while the canvas can be drawn to. @type {Generated} */
  display;
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {WebGL2RenderingContext | null} */
  #gl = null;
  #poster = document.createElement("img");
  #notch = document.createElement("div");
  #observer = new ResizeObserver(() => (this.#measuredAt = 0));
  /** The pixel ratio at the last measuring, or 0 if that is out of date. */
  #measuredAt = 0;

  /**
   * @param {Element | ShadowRoot} container
   * @param {string | undefined} poster
   */
  constructor(container, poster) {
    this.box.style.cssText = "position:relative;width:100%;height:100%;overflow:hidden;outline:none";
    this.box.style.setProperty("-webkit-tap-highlight-color", "transparent");
    this.box.tabIndex = 0;
    this.#poster.style.cssText = `${FILLS};object-fit:contain;pointer-events:none`;
    this.#poster.alt = "";
    if (poster) this.#poster.src = poster;
    this.#notch.style.cssText = SIDES.map((side) => `${side}:env(safe-area-inset-${side},0px)`).join(";");
    this.#notch.style.cssText += ";position:fixed;visibility:hidden;pointer-events:none";
    // For a container with no height of its own, until the design's shape is known.
    this.box.style.aspectRatio = "3 / 4";
    this.box.append(this.#notch);
    this.showPoster(true);
    container.append(this.box);
    this.#observer.observe(this.box);
  }

  /** @param {boolean} isShown */
  showPoster(isShown) {
    if (isShown && this.#poster.src) this.box.append(this.#poster);
    else this.#poster.remove();
  }

  /**
   * On a new canvas each time: one keeps the kind of context that it first had, and need never get a lost one back.
   * @param {Generated} generated
   * @param {Backend} backend
   * @param {boolean} isTransparent
   */
  async open(generated, backend, isTransparent) {
    this.close();
    const canvas = (this.#canvas = document.createElement("canvas"));
    canvas.style.cssText = FILLS;
    this.box.prepend(canvas);
    const display = await generated.Screen.open(canvas, isTransparent);
    this.display = display;
    this.#gl = backend === "webgl2" ? canvas.getContext("webgl2") : null;
    // wgpu flushes twice a frame, and each wakes the GPU's process. The browser flushes as it shows the frame.
    if (this.#gl) this.#gl.flush = () => {};
    if (this.#canvas !== canvas) this.close();
  }

  /**
   * Why it can draw no more.
   * @returns {string | undefined}
   */
  loss() {
    return this.#gl?.isContextLost() ? "the WebGL context was lost" : this.display?.loss();
  }

  close() {
    const { display } = this;
    this.display = undefined;
    try {
      display?.free();
    } catch {
      // After a crash it cannot be called, and goes with its instance.
    }
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
    if (this.#canvas && display && !this.#gl) releaseDevice(this.#canvas);
    this.#canvas?.remove();
    [this.#canvas, this.#gl] = [undefined, null];
  }

  /**
   * Returns whether `screen` has changed.
   * @param {number} highestRatio
   */
  measure(highestRatio) {
    const ratio = Math.min(devicePixelRatio, highestRatio);
    if (ratio === this.#measuredAt) return false;
    this.#measuredAt = ratio;
    const sides = [this.box.clientWidth, this.box.clientHeight];
    // A box that is not displayed keeps the size that it had.
    if (sides.includes(0)) return false;
    const scale = Math.min(ratio, LONGEST_SIDE / Math.max(...sides));
    const size = sides.map((side) => Math.max(1, Math.round(side * scale)));
    const [own, safe] = [this.box, this.#notch].map((element) => element.getBoundingClientRect());
    const style = getComputedStyle(this.#notch);
    const [left, right, top, bottom] = SIDES.map((side, index) => {
      const covered = (safe[side] - own[side]) * (index % 2 ? -1 : 1);
      return Math.max(0, Math.min(covered, parseFloat(style[side]) || 0, sides[index >> 1] / 3)) * scale;
    });
    this.screen = { size, left, right, top, bottom };
    return true;
  }

  /**
   * From the viewport's CSS pixels to the canvas's own.
   * @param {number} x
   * @param {number} y
   */
  pixelAt(x, y) {
    const [box, [width, height]] = [this.box.getBoundingClientRect(), this.screen.size];
    return [((x - box.left) * width) / box.width, ((y - box.top) * height) / box.height];
  }

  /** @param {ArrayLike<number>} pixel */
  cssAt(pixel) {
    const [box, [width, height]] = [this.box.getBoundingClientRect(), this.screen.size];
    return { x: box.left + (pixel[0] * box.width) / width, y: box.top + (pixel[1] * box.height) / height };
  }

  remove() {
    this.close();
    this.#observer.disconnect();
    this.box.remove();
  }
}
