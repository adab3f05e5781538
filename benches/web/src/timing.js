// Times a crowd's frames by the CPU time of the page's main thread.

/** @import { CDPSession } from "playwright-core" */

const ROUNDS = 4;
const ROUND_MILLISECONDS = 250;
const WARM_UP_MILLISECONDS = 700;

/** @param {CDPSession} session */
async function threadMilliseconds(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN) * 1000;
}

/**
 * After a warm-up come interleaved rounds. Returns each job's milliseconds a frame in its best round.
 * @param {CDPSession} session
 * @param {((frames: number) => Promise<unknown>)[]} jobs
 */
export async function leastFrameTimes(session, jobs) {
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const least = jobs.map(() => Infinity);
  const time = async (/** @type {number} */ job, /** @type {number} */ frames) => {
    const before = await threadMilliseconds(session);
    await jobs[job](frames);
    return ((await threadMilliseconds(session)) - before) / frames;
  };
  const framesInRound = [];
  for (const job of jobs.keys()) {
    let latest = Infinity;
    for (const began = Date.now(); Date.now() - began < WARM_UP_MILLISECONDS;) latest = await time(job, 5);
    framesInRound.push(Math.max(5, Math.ceil(ROUND_MILLISECONDS / latest)));
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const job of jobs.keys()) least[job] = Math.min(least[job], await time(job, framesInRound[job]));
  }
  return least;
}
