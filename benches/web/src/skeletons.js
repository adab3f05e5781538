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
const SIDES = /** @type {const} */ (["ours", "peer"]);
const ROUNDS = 3;
const FRAMES_IN_ROUND = 15;
const MOST_DISAGREEMENT = 0.02;

/**
 * The fraction of channels that differ by more than filtering explains.
 * @param {Buffer[]} pictures
 */
function difference(pictures) {
  const [first, second] = pictures.map((picture) => PNG.sync.read(picture).data);
  return first.filter((channel, index) => Math.abs(channel - second[index]) > 48).length / first.length;
}

export async function skeletons() {
  const times = ["Frame, ms", "The peer's", "Multiple", "Update alone, ms", "The peer's", "Multiple"];
  const row = table("500 DragonBones rigs", 1, ["Rig", ...times, "Bones differ by, %", "Pixels that differ, %"]);
  for (const { stem, clip, height } of RIGS) {
    if (!(process.env.RIG ?? stem).includes(stem)) continue; // DEV
    const member = `Skeleton(file: "${stem}_ske.json"), Animator(start: "${clip}")`;
    const site = makeSite(stem, `dragonbones/${stem}`, crowdFiles(height, member));
    await withTab("skeletons.js", CROWD_PAGE, async (/** @type {Tab} */ { page, session, module }) => {
      const job = { ...site, stem, clip, height };
      const crowds = await module.evaluateHandle((module, job) => module.makeCrowds(job), job);
      const bones = await crowds.evaluate((crowds) => crowds.disagreement());
      const pictures = [];
      for (const whose of SIDES) {
        await crowds.evaluate((crowds, whose) => crowds.show(whose), whose);
        pictures.push(await page.screenshot({ path: process.env.SHOT && `/tmp/bw/${stem}-${whose}.png` }));
      }
      const pixels = difference(pictures);
      assert.ok(Math.max(bones, pixels) < MOST_DISAGREEMENT, `${stem}: bones differ by ${bones}, pixels by ${pixels}`);
      if (process.env.PROF) { const P = await import("/tmp/bw/prof.mjs"); await crowds.evaluate((c) => c.frames.ours(20)); await P.start(session); await crowds.evaluate((c) => c.frames.ours(20)); await P.stop(session, stem); return; } // DEV
      const [update, peerUpdate] = await leastFrameTimes(
        session,
        SIDES.map((side) => (count) => crowds.evaluate((crowds, { side, count }) => crowds.updates[side](count), { side, count })),
      );
      const traced = await frameTimes(page, async () => {
        for (const side of Array.from({ length: ROUNDS }, () => SIDES).flat()) {
          const w = Date.now(); // DEV
          await crowds.evaluate((crowds, { side, count }) => crowds.frames[side](count), { side, count: FRAMES_IN_ROUND });
          if (process.env.LOG) console.log(side, Date.now() - w); // DEV
        }
      });
      if (process.env.SHOT) console.log(SIDES.map((s) => traced[s].map((t) => t.toFixed(1)).join(" ")).join("\n")); // DEV
      const [frame, peerFrame] = SIDES.map((side) => percentile(traced[side], 0.5));
      const times = [frame, peerFrame, peerFrame / frame, update, peerUpdate, peerUpdate / update];
      row([stem, ...[...times, bones * 100, pixels * 100].map(figure)]);
    });
  }
}
