// Reads frames' costs from a Chromium trace.

import { browser } from "./lab.js";

/** @typedef {{ name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number, args: any }} TraceEvent */

const CATEGORIES = ["devtools.timeline", "v8.execute"];
/** All the ways in which the player's code comes to run. */
const OURS = ["FireAnimationFrame", "EventDispatch", "RunMicrotasks"];
const SKIPPED = "TimerFire";

/**
 * For each mark that the page makes during `play`, by its name: the main thread's CPU milliseconds in the page's code
 * since the mark before.
 * @param {import("playwright-core").Page} page
 * @param {() => Promise<void>} play
 */
export async function frameTimes(page, play) {
  await browser.startTracing(page, { categories: CATEGORIES });
  await play();
  /** @type {TraceEvent[]} */
  const all = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const main = all.find(({ name }) => name === "TimeStamp");
  const events = all.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid);
  /** @type {Record<string, number[]>} */
  const times = {};
  let [spent, busyUntil] = [0, 0];
  for (const { name, ts, dur = 0, tdur = 0, args } of events.sort((one, other) => one.ts - other.ts)) {
    if (name === "TimeStamp") {
      (times[args.data.message] ??= []).push(spent / 1000);
      spent = 0;
    } else if (ts >= busyUntil && (name === SKIPPED || OURS.includes(name))) {
      busyUntil = ts + dur;
      spent += name === SKIPPED ? 0 : tdur;
    }
  }
  return times;
}

/**
 * @param {number[]} times
 * @param {number} fraction
 */
export function percentile(times, fraction) {
  return times.toSorted((one, other) => one - other)[Math.floor((times.length - 1) * fraction)];
}
