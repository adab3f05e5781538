// A player whose frames come only when the benchmark says so.

/** @import { AnyNames, Options, Player } from "../../../player/package/src/player.js" */

export const FRAME_SECONDS = 1 / 60;

const requestRealFrame = requestAnimationFrame.bind(globalThis);
/** @type {FrameRequestCallback[]} */
let requests = [];
let clock = 0;

/**
 * @param {() => void} work
 * @returns {Promise<void>}
 */
export function inNextFrame(work) {
  return new Promise((done) => requestRealFrame(() => done(work())));
}

/** Runs what has asked for an animation frame, as if this long had passed since the last. */
export function showFrame(seconds = FRAME_SECONDS) {
  return inNextFrame(function runFrame() {
    clock += seconds * 1000;
    const due = requests;
    requests = [];
    due.forEach((callback) => callback(clock));
  });
}

/**
 * One that fills the page, at the time 0 of its first scene.
 * @param {Options<AnyNames>} options
 * @returns {Promise<Player>}
 */
export async function startPlayer(options) {
  globalThis.requestAnimationFrame = (callback) => requests.push(callback);
  const { Player } = await import(`${options.src}/myrio/player.js`);
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "position:fixed;inset:0";
  const player = new Player(box, { ...options, onError: reportError });
  let isSettled = false;
  const ready = player.ready.finally(() => (isSettled = true));
  while (!isSettled) await showFrame(0);
  await ready;
  return player;
}
