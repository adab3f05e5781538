// Reads frames' costs from a Chromium trace.

/** @typedef {{ name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number, args: any }} TraceEvent */

export const CATEGORIES = ["devtools.timeline", "v8.execute"];
/** All the ways in which the player's code comes to run. */
const OURS = ["FireAnimationFrame", "EventDispatch", "RunMicrotasks"];
const SKIPPED = "TimerFire";

/**
 * The main thread's CPU milliseconds in our code since the mark before, for each mark, by the mark's name.
 * @param {Buffer} trace
 */
export function frameTimes(trace) {
  /** @type {TraceEvent[]} */
  const all = JSON.parse(trace.toString()).traceEvents;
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
