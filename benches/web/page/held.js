// Players whose frames come only when the benchmark says so.

/** @import { AnyNames, Options, Player } from "../../../player/package/src/player.js" */

export const FRAME_SECONDS = 1 / 60;

const requestRealFrame = requestAnimationFrame.bind(globalThis);

/**
 * @param {() => void} work
 * @returns {Promise<void>}
 */
export function inNextFrame(work) {
  return new Promise((done) => requestRealFrame(() => done(work())));
}

/** An element that fills the page. */
export function addBox() {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "position:fixed;inset:0";
  return box;
}

/** The page still takes the pointer, and the software GPU has nothing to composite. */
export function hidePage() {
  document.body.style.opacity = "0";
}

/**
 * At the time 0 of its first scene. `showFrame` gives it a frame, as if so many seconds had passed since the last.
 * @param {Options<AnyNames>} options
 */
export async function startPlayer(options) {
  /** @type {FrameRequestCallback[]} */
  const requests = [];
  const holdRequests = () => (globalThis.requestAnimationFrame = (callback) => requests.push(callback));
  let clock = 0;
  const showFrame = (seconds = FRAME_SECONDS) =>
    inNextFrame(function runFrame() {
      holdRequests();
      clock += seconds * 1000;
      requests.splice(0).forEach((callback) => callback(clock));
    });
  /** Gives it frames, in which no time passes, until it has done something. @param {Promise<unknown>} work */
  const finish = async (work) => {
    let isSettled = false;
    const settled = work.finally(() => (isSettled = true));
    while (!isSettled) await showFrame(0);
    await settled;
  };
  holdRequests();
  const box = addBox();
  /** @type {Player} */
  const player = new (await import(`${options.src}/myrio/player.js`)).Player(box, { ...options, onError: reportError });
  await finish(player.ready);
  return { player, box, showFrame, finish };
}
