// Plays a sample game frame by frame, and marks in the trace which frames change scene.

import { FRAME_SECONDS, hidePage, startPlayer } from "./held.js";
import { setRasterising } from "./rasterising.js";

export { mostBytes } from "./memory.js";

/** Outside a change of scene, one frame in so many is drawn and timed. */
const STRIDE = 12;
/** Those after a change of scene that count with it, since the rest of its art comes then. */
const SETTLING_FRAMES = 20;

/** @param {{ src: string, seed: number, backend: "webgl2" | "webgpu" }} options */
export async function begin(options) {
  setRasterising(false);
  hidePage();
  const { player, showFrame } = await startPlayer({ ...options, touches: "all" });
  let [isChanging, isCovered, settling, untilDrawn, changes] = [false, false, 0, 0, 0];
  player.on("event", ({ event }) => (isChanging ||= event === "go"));
  player.on("cover", ({ stage }) => (isCovered = stage !== "removed"));
  player.on("entered", () => ([isChanging, settling, changes] = [false, SETTLING_FRAMES, changes + 1]));
  const isInChange = () => isChanging || isCovered || settling > 0;

  /** @param {number} seconds */
  async function draw(seconds) {
    const wasInChange = isInChange();
    await showFrame(seconds);
    console.timeStamp(wasInChange || isInChange() ? "change" : "play");
    [settling, untilDrawn] = [settling - 1, STRIDE - 1];
  }

  /** In a timer, which is how the trace tells it from what is timed. @param {number} seconds */
  const skip = (seconds) => new Promise((done) => setTimeout(() => done(player.advance(seconds))));

  /** @param {number} seconds */
  async function play(seconds) {
    for (let left = seconds; left > 1e-9;) {
      const skipped = isInChange() ? 0 : untilDrawn;
      const step = Math.min(left, Math.max(1, skipped) * FRAME_SECONDS);
      untilDrawn -= Math.ceil(step / FRAME_SECONDS - 1e-6);
      await (skipped > 0 ? skip(step) : draw(step));
      left -= step;
    }
  }

  async function finishChange() {
    while (isChanging) await draw(FRAME_SECONDS);
  }

  async function settle() {
    while (isInChange()) await draw(FRAME_SECONDS);
    return changes;
  }

  function playAgain() {
    isChanging = true;
    player.go(player.scene ?? "");
  }

  return { player, play, finishChange, settle, playAgain };
}
