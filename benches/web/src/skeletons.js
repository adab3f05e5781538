// 500 DragonBones rigs, against the DragonBones runtime.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { CROWD_PAGE, crowdFiles } from "./crowd.js";
import { makeSite, withTab } from "./lab.js";
import { figure, table } from "./report.js";
import { leastFrameTimes } from "./timing.js";
import { frameTimes, percentile } from "./trace.js";

/** @typedef {import("./lab.js").Tab<typeof import("../page/skeletons.js")>} Tab */

const RIGS = [
  { stem: "mecha_1406", clip: "walk", height: 2000 },
  { stem: "NewDragon", clip: "stand", height: 6000 },
];
const SIDES = /** @type {const} */ (["webgl2", "webgpu", "peer"]);
const ROUNDS = 3;
const FRAMES_IN_ROUND = 10;
const MOST_DISAGREEMENT = 0.02;

/**
 * The fraction of channels that differ by more than filtering explains.
 * @param {Buffer[]} pictures
 */
function difference(pictures) {
  const [first, second] = pictures.map((picture) => PNG.sync.read(picture).data);
  return first.filter((channel, index) => Math.abs(channel - second[index]) > 48).length / first.length;
}

/**
 * @param {Tab} tab
 * @param {import("../page/skeletons.js").Job} job
 */
async function measure({ page, session, module }, job) {
  const crowds = await module.evaluateHandle((module, job) => module.makeCrowds(job), job);
  const bones = await crowds.evaluate((crowds) => crowds.disagreement());
  /** @type {Buffer[]} */
  const pictures = [];
  for (const side of SIDES) {
    await crowds.evaluate((crowds, side) => crowds.show(side), side);
    pictures.push(await page.screenshot());
  }
  await crowds.evaluate((crowds) => crowds.hide());
  const pixels = Math.max(...pictures.map((picture) => difference([picture, pictures[SIDES.indexOf("peer")]])));
  assert.ok(Math.max(bones, pixels) < MOST_DISAGREEMENT, `${job.stem}: bones differ by ${bones}, pixels by ${pixels}`);

  /** @type {(work: "update" | "play", side: (typeof SIDES)[number], frames: number) => Promise<void>} */
  const run = (work, side, frames) =>
    crowds.evaluate((crowds, { work, side, frames }) => crowds[work](side, frames), { work, side, frames });
  const updates = await leastFrameTimes(
    session,
    SIDES.map((side) => (frames) => run("update", side, frames)),
  );
  const traced = await frameTimes(page, async () => {
    for (const side of Array.from({ length: ROUNDS }, () => SIDES).flat()) await run("play", side, FRAMES_IN_ROUND);
  });
  return { frames: SIDES.map((side) => percentile(traced[side], 0.5)), updates, bones, pixels };
}

export async function skeletons() {
  const times = ["Frame, ms", "The peer's", "Multiple", "Update alone, ms", "The peer's", "Multiple"];
  const row = table("500 DragonBones rigs", 2, [
    "Rig",
    "Player",
    ...times,
    "Bones differ by, %",
    "Pixels that differ, %",
  ]);
  for (const { stem, clip, height } of RIGS) {
    const member = `Skeleton(file: "${stem}_ske.json"), Animator(start: "${clip}")`;
    const job = { ...makeSite(stem, `dragonbones/${stem}`, crowdFiles(height, member)), stem, clip, height };
    const { frames, updates, bones, pixels } = await withTab("skeletons.js", CROWD_PAGE, (tab) => measure(tab, job));
    const peer = SIDES.indexOf("peer");
    SIDES.slice(0, peer).forEach((side, ours) => {
      const times = [frames, updates].flatMap((times) => [times[ours], times[peer], times[peer] / times[ours]]);
      row([stem, side, ...[...times, bones * 100, pixels * 100].map(figure)]);
    });
  }
}
